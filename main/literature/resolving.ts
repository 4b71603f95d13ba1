import type { LiteratureSourceId } from '../../shared/domain/source.ts';
import { identitiesOf, type Work, type WorkIds } from '../../shared/domain/work.ts';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import { SERVICES } from '../sources/catalogue.ts';
import { hasSameTitle } from './agreement.ts';
import type { Means } from './canvass.ts';
import { INDEXES, REGISTRIES } from './indexes/all.ts';
import { agencyOf } from './indexes/crossref.ts';
import { agenciesOf } from './indexes/doi.ts';
import type { Ask } from './indexes/index.ts';
import { byTrust, workOf } from './works.ts';

/** So that an address stays within what servers take. */
const IDS_AT_ONCE = 40;
const TITLE_SOURCES = ['crossref', 'semanticscholar'] as const;

export type Resolution =
  /** `silent` is a source that may know of a retraction, and could not be asked. */
  | { state: 'found'; records: Work[]; silent?: ProblemReport }
  | { state: 'absent'; registry: string }
  /** The DOI exists, and no source has its record. */
  | { state: 'undescribed'; agency: string }
  | { state: 'unknown'; problem: ProblemReport };

/** Resolves a whole bibliography in a few requests. A source that fails once is not asked again. */
export class Resolver {
  readonly #means: Means;
  readonly #deadline: AbortSignal;
  readonly #seconds: number;
  readonly #failures = new Map<LiteratureSourceId, ProblemReport>();
  readonly #records = new Map<string, Work[]>();
  /** Null for a DOI that does not exist. */
  readonly #agencies = new Map<string, string | null>();

  /** What has no answer after `seconds` is `unknown`. */
  constructor(means: Means, seconds: number) {
    this.#means = means;
    this.#seconds = seconds;
    this.#deadline = AbortSignal.timeout(seconds * 1000);
  }

  /** Each of `wanted` holds one identifier. */
  async resolve(wanted: WorkIds[]): Promise<Resolution[]> {
    const all = [...new Map(wanted.map((ids) => [identitiesOf(ids)[0], ids])).values()];
    const lacking = (): WorkIds[] => all.filter((ids) => this.#recordsOf(ids).length === 0);
    const first = ['crossref', 'pubmed', 'europepmc', 'arxiv'] as const;
    await Promise.all(first.map((source) => this.#fetch(source, all)));
    await this.#fetch('datacite', lacking());
    await this.#findAgencies(lacking().flatMap(({ doi }) => doi ?? []));
    await this.#fetch(
      'semanticscholar',
      lacking().filter((ids) => this.#resolutionOf(ids).state !== 'absent'),
    );
    return wanted.map((ids) => this.#resolutionOf(ids));
  }

  /** For a reference with no identifier. Sources match loosely, so only a record with the same title counts. */
  async findByTitle(cited: Work): Promise<Resolution> {
    for (const source of TITLE_SOURCES) {
      const page = await this.#try(source, (ask) => INDEXES[source].matchTitle?.(ask, cited));
      const records = page?.works
        .map((draft) => workOf(draft, source))
        .filter((work) => hasSameTitle(cited, work));
      if (records?.length) return { state: 'found', records };
    }
    const problem = this.#failureOf(...TITLE_SOURCES);
    return problem
      ? { state: 'unknown', problem }
      : { state: 'absent', registry: TITLE_SOURCES.map((id) => SERVICES[id].name).join(' and ') };
  }

  #recordsOf(ids: WorkIds): Work[] {
    return byTrust(identitiesOf(ids).flatMap((identity) => this.#records.get(identity) ?? []));
  }

  #failureOf(...sources: LiteratureSourceId[]): ProblemReport | undefined {
    return sources.map((source) => this.#failures.get(source)).find(Boolean);
  }

  #resolutionOf(ids: WorkIds): Resolution {
    const registry = REGISTRIES[Object.keys(ids)[0] ?? ''] ?? 'doi';
    const records = this.#recordsOf(ids);
    if (records.length > 0) {
      const silent = ids.doi ? this.#failureOf('crossref', 'pubmed') : this.#failureOf(registry);
      return { state: 'found', records, silent };
    }
    const agency = ids.doi && this.#agencies.get(ids.doi);
    if (ids.doi ? agency === null : !this.#failures.has(registry)) {
      return { state: 'absent', registry: SERVICES[registry].name };
    }
    const problem = ids.doi ? this.#failureOf('crossref', 'datacite') : this.#failureOf(registry);
    if (agency && !problem) return { state: 'undescribed', agency };
    const unclear = new Problem('sourceGarbled', {
      name: SERVICES.doi.name,
      detail: 'it does not say whether the DOI exists',
    });
    return { state: 'unknown', problem: problem ?? this.#failureOf('doi') ?? unclear.report };
  }

  async #fetch(source: LiteratureSourceId, wanted: WorkIds[]): Promise<void> {
    for (const batch of batchesOf(wanted)) {
      const page = await this.#try(source, (ask) => INDEXES[source].lookUpMany?.(ask, batch));
      for (const work of page?.works.map((draft) => workOf(draft, source)) ?? []) {
        for (const identity of identitiesOf(work)) {
          this.#records.set(identity, [...(this.#records.get(identity) ?? []), work]);
        }
      }
    }
  }

  /** Crossref knows every DOI's agency too, but takes one at a time, and cannot say that there is none. */
  async #findAgencies(dois: string[]): Promise<void> {
    for (const batch of batchesOf(dois)) {
      for (const [doi, agency] of (await this.#try('doi', (ask) => agenciesOf(ask, batch))) ?? []) {
        this.#agencies.set(doi, agency);
      }
    }
    for (const doi of dois.filter((each) => !this.#agencies.has(each))) {
      const agency = await this.#try('crossref', (ask) => agencyOf(ask, doi));
      if (agency) this.#agencies.set(doi, agency);
    }
  }

  async #try<Value>(
    source: LiteratureSourceId,
    pose: (ask: Ask) => Promise<Value> | undefined,
  ): Promise<Value | undefined> {
    if (this.#failures.has(source)) return undefined;
    const { sources, signal: own } = this.#means;
    const signal = AbortSignal.any(own ? [own, this.#deadline] : [this.#deadline]);
    try {
      return await pose((inquiry) => sources.ask({ source, ...inquiry, signal }));
    } catch (error) {
      own?.throwIfAborted();
      const late = new Problem('sourceTimedOut', { name: SERVICES[source].name, seconds: this.#seconds });
      this.#failures.set(source, reportOf(this.#deadline.aborted ? late : error));
      return undefined;
    }
  }
}

function batchesOf<Item>(items: Item[]): Item[][] {
  const count = Math.ceil(items.length / IDS_AT_ONCE);
  return Array.from({ length: count }, (_, index) =>
    items.slice(index * IDS_AT_ONCE, (index + 1) * IDS_AT_ONCE),
  );
}
