import {
  BIBLIOGRAPHY_FILE,
  type Imported,
  type LibraryEntry,
  type LibraryFilter,
  type LibraryPage,
  type Screening,
} from '../../../shared/domain/library.ts';
import { identifierOf, type Search } from '../../../shared/domain/work.ts';
import { Problem, type ProblemReport, reportOf } from '../../../shared/problems/problem.ts';
import type { Services } from '../../host/services.ts';
import { isAnotherWork } from '../agreement.ts';
import { resolveWork, type Searcher } from '../searching.ts';
import { Snapshots } from '../snapshots.ts';
import { Admission, type Candidate, Register, updated } from './admission.ts';
import { Bibliography } from './bibliography.ts';
import { filterEntries, foldAhead } from './filtering.ts';
import { findPassages } from './passages.ts';
import { Shelf } from './shelf.ts';

const LOOKUPS_AT_ONCE = 5;

export type LibraryServices = Pick<
  Services,
  'stateDir' | 'sources' | 'readers' | 'recorder' | 'provenance' | 'changes'
>;

/** One project's records, and the bibliography that is made from them. */
export class Library {
  readonly root: string;
  readonly services: LibraryServices;
  readonly shelf: Shelf;
  readonly snapshots: Snapshots;
  readonly #bibliography: Bibliography;

  constructor(root: string, services: LibraryServices) {
    this.root = root;
    this.services = services;
    this.shelf = new Shelf(root);
    this.snapshots = new Snapshots(root, services.stateDir);
    this.#bibliography = new Bibliography(this.shelf);
  }

  searcher(signal: AbortSignal | undefined, afresh = false): Searcher {
    return { sources: this.services.sources, snapshots: this.snapshots, signal, afresh };
  }

  list(filter: LibraryFilter): LibraryPage {
    const { entries } = this.shelf;
    void foldAhead(entries.values());
    return {
      ...filterEntries(entries.values(), filter),
      total: entries.size,
      bibliography: this.#bibliography.state,
    };
  }

  get bibliographyState(): LibraryPage['bibliography'] {
    return this.#bibliography.state;
  }

  findInText(query: string): ReturnType<typeof findPassages> {
    return findPassages(this.root, [...this.shelf.entries.values()], query);
  }

  keysOf({ works }: Search): (string | null)[] {
    const register = new Register(this.shelf.entries.values());
    return works.map((work) => register.find(work)?.key ?? null);
  }

  /** From the snapshot, so no source is asked. */
  importPicks(searchId: string, picks: number[]): Imported {
    const { works, time } = this.snapshots.read(searchId);
    const candidates = picks.map((pick) => {
      const work = works[pick];
      if (!work) throw new Problem('pickUnknown', { count: works.length, number: pick + 1 });
      return { work, time, from: { search: searchId } };
    });
    return this.admit(candidates);
  }

  async importIds(ids: string[], signal: AbortSignal | undefined): Promise<Imported> {
    const { done, problems } = await eachAlone(ids, (id) => this.lookUp(id, signal));
    const silent = done.flatMap(({ search }) => search.sources.filter(({ state }) => state === 'failed'));
    const names = [...new Set(silent.map(({ name }) => name))].join(', ');
    return this.admit(done, names ? [...problems, new Problem('partlyAsked', { names }).report] : problems);
  }

  async lookUp(
    id: string,
    signal: AbortSignal | undefined,
    afresh = false,
  ): Promise<Candidate & { search: Search }> {
    const { work, search } = await resolveWork(this.searcher(signal, afresh), id);
    return { work, search, time: search.time, from: { search: search.id } };
  }

  async refresh(keys: string[], signal: AbortSignal | undefined): Promise<Imported> {
    const { done, problems } = await eachAlone(keys, async (key) => {
      const { work } = this.shelf.get(key);
      const id = identifierOf(work);
      if (!id) throw new Problem('entryWithoutIdentifier', { key });
      const candidate = await this.lookUp(id, signal, true);
      // What a source has not given yet was typed by somebody, and merging would hide the mistake.
      if (work.sources.length === 0 && isAnotherWork(work, [candidate.work])) {
        throw new Problem('identifierOfAnother', { key, id, title: candidate.work.title });
      }
      const { title, retracted } = this.change(key, (entry) => updated(entry, candidate)).work;
      const silent = candidate.search.sources.flatMap(({ problem }) => problem ?? []);
      return { entry: { key, title, retracted, isNew: false }, silent };
    });
    const unanswered = new Map(
      done.flatMap(({ silent }) => silent).map((problem) => [problem.message, problem]),
    );
    return {
      entries: done.map(({ entry }) => entry),
      problems: [...problems, ...unanswered.values(), ...this.publish()],
    };
  }

  async importReferences(path: string, file: string, signal: AbortSignal | undefined): Promise<Imported> {
    const { readers, recorder } = this.services;
    const { references, skipped } = await readers.run({ file, path }, 'referenceFile', {}, signal);
    const isOwn = file === this.#bibliography.file;
    if (isOwn) await recorder.recordFiles(this.root, [BIBLIOGRAPHY_FILE], 'outside');
    const admission = new Admission(this.shelf);
    for (const reference of references) {
      admission.admit({ ...reference, from: { file: path } }, { keepsKey: isOwn });
    }
    const { entries, problems } = admission.commit();
    // It is replaced only if all of it is in the library under the same keys, and it stays in its history.
    const takesOver = isOwn && skipped.length + problems.length === 0;
    const left = skipped
      .slice(0, 20)
      .map((detail) => new Problem('referenceSkipped', { path, detail }).report);
    return { entries, problems: [...left, ...problems, ...this.publish({ replacingAny: takesOver })] };
  }

  admit(candidates: Candidate[], earlier: ProblemReport[] = []): Imported {
    const admission = new Admission(this.shelf);
    for (const candidate of candidates) admission.admit(candidate);
    const { entries, problems } = admission.commit();
    return { entries, problems: [...earlier, ...problems, ...this.publish()] };
  }

  screen(keys: string[], { screening, note }: { screening?: Screening; note?: string }): void {
    const entries = keys.map((key) => this.shelf.get(key));
    this.shelf.put(
      entries.map((entry) => ({
        ...entry,
        screening: screening ?? entry.screening,
        note: note ?? entry.note,
      })),
    );
    this.publish();
  }

  remove(keys: string[]): void {
    this.shelf.put(
      keys.map((key) => this.shelf.get(key)),
      { removed: true },
    );
    this.publish();
  }

  change(key: string, alter: (entry: LibraryEntry) => LibraryEntry): LibraryEntry {
    const entry = alter(this.shelf.get(key));
    this.shelf.put([entry]);
    return entry;
  }

  /** After any change. */
  publish(options?: { replacingAny: boolean }): ProblemReport[] {
    this.services.changes.announce('library');
    return this.#bibliography.write(options) ? [] : [new Problem('bibliographyForeign').report];
  }
}

/** One item's failure does not stop the others, unless there are none. */
async function eachAlone<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<{ done: Result[]; problems: ProblemReport[] }> {
  const outcomes: PromiseSettledResult<Result>[] = [];
  for (let start = 0; start < items.length; start += LOOKUPS_AT_ONCE) {
    outcomes.push(...(await Promise.allSettled(items.slice(start, start + LOOKUPS_AT_ONCE).map(work))));
  }
  const errors = outcomes.flatMap((outcome): unknown[] =>
    outcome.status === 'rejected' ? [outcome.reason] : [],
  );
  if (items.length === 1 && errors.length === 1) throw errors[0];
  return {
    done: outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])),
    problems: errors.map(reportOf),
  };
}
