import path from 'node:path';
import type { WithholdingReason } from '../../../shared/domain/exchange.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { statIfReachable } from '../../platform/file-errors.ts';
import { pathWithin } from '../../platform/paths.ts';
import { wholeSourceOf } from '../../provenance/kernel-history.ts';
import { type Content } from '../../provenance/store/project-files.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { FileSource } from '../output/member.ts';
import { type Found, type Survey, surveyProject } from './survey.ts';

const WORD_BREAKS = /[\s"'`=<>|;&(),]+/;

export interface Version extends Content {
  path: string;
}

export type Ruling = { source: FileSource; reason?: undefined } | { reason: WithholdingReason };

/** Decides which bytes may leave. Confidential content is known by its hash too, so no other name lets it out. */
export class Screen {
  readonly survey: Survey;
  readonly #records: ProjectRecords;
  readonly #confidentialPaths = new Set<string>();
  readonly #confidentialHashes = new Set<string>();
  readonly #confidentialSizes = new Set<number>();
  readonly #exposures = new Map<string, boolean>();
  /** Present confidential files by size. One is hashed only when something of its size is about to leave. */
  readonly #unhashed: Map<number, Found[]>;

  static async of(records: ProjectRecords): Promise<Screen> {
    return new Screen(records, await surveyProject(records));
  }

  private constructor(records: ProjectRecords, survey: Survey) {
    this.#records = records;
    this.survey = survey;
    const present = [...survey.found.values()].filter(
      ({ reason }) => reason === 'secret' || reason === 'restricted',
    );
    this.#unhashed = Map.groupBy(present, ({ size }) => size);
    const versions = records.index.all<Version>(
      'SELECT DISTINCT path, sha256, size FROM sightings WHERE sha256 IS NOT NULL',
    );
    const recorded = versions.filter((version) => survey.restrictions.of(version.path));
    for (const { sha256, size } of recorded) if (size > 0) this.#confidentialHashes.add(sha256);
    const copies = versions.filter(({ sha256 }) => this.#confidentialHashes.has(sha256));
    for (const { path: file, size } of [...present, ...recorded, ...copies]) {
      this.#confidentialPaths.add(file);
      if (size > 0) this.#confidentialSizes.add(size);
    }
  }

  /** A file as it is now. */
  async file(found: Found): Promise<Ruling> {
    if (found.reason || !this.#confidentialSizes.has(found.size)) return found;
    const content = await this.#records.files.identify(found.path);
    return content && (await this.#isCopy(content)) ? { reason: 'copy' } : found;
  }

  /** A recorded version: from the store, or else from the project if the file is still the same. */
  async version(version: Version): Promise<Ruling> {
    const { path: file, sha256, size } = version;
    const confidential = this.survey.restrictions.of(file);
    if (confidential) return { reason: confidential };
    if (size > this.#records.policy.maxStoredBytes) return { reason: 'tooLarge' };
    const found = this.survey.found.get(file);
    const present = found && !found.reason ? found.source : undefined;
    const stored = await this.object(sha256, file);
    if (!stored.reason) return { source: { ...stored.source, executable: present?.executable } };
    if (stored.reason !== 'notKept' || !found) return stored;
    const now = present && (await this.#records.files.identify(file));
    return now?.sha256 === sha256 || found.reason === 'link' ? this.file(found) : stored;
  }

  /** Stored bytes, whatever they are a version of. */
  async object(sha256: string, label: string): Promise<Ruling> {
    const file = this.#records.objects.pathOf(sha256);
    const size = statIfReachable(file)?.size;
    if (size === undefined) return { reason: 'notKept' };
    if (await this.#isCopy({ sha256, size })) return { reason: 'copy' };
    return { source: { file, size, label, sha256 } };
  }

  /** Whether a run touched a confidential file, so that its log may quote it. A cell can quote what earlier ones read. */
  async isExposed(run: Run): Promise<boolean> {
    const known = this.#exposures.get(run.id);
    if (known !== undefined) return known;
    // A stranger's ledger could lead in a circle.
    this.#exposures.set(run.id, true);
    const previous = run.notebook?.previous && this.#records.index.run(run.notebook.previous);
    const isExposed =
      (await this.#touchedConfidential(run)) || (previous ? await this.isExposed(previous) : false);
    this.#exposures.set(run.id, isExposed);
    return isExposed;
  }

  /** Whether a command names a confidential file, for the reads that no observer saw. */
  isNamedIn(command: string, folder = ''): boolean {
    return command.split(WORD_BREAKS).some((word) => this.isKnownConfidential(path.join(folder, word), word));
  }

  isKnownConfidential(...spellings: string[]): boolean {
    return spellings.some((file) => this.#confidentialPaths.has(pathWithin(this.#records.root, file) ?? ''));
  }

  async #touchedConfidential(run: Run): Promise<boolean> {
    const { restrictions } = this.survey;
    if (run.outsideReads?.some((file) => restrictions.of(file))) return true;
    for (const edge of [...run.inputs, ...run.outputs]) {
      if (restrictions.of(edge.path) || (await this.#isCopy(edge))) return true;
    }
    return this.isNamedIn(wholeSourceOf(run), run.folder);
  }

  async #isCopy({ sha256, size }: Content): Promise<boolean> {
    if (!this.#confidentialSizes.has(size)) return false;
    for (const { path: file } of this.#unhashed.get(size)?.splice(0) ?? []) {
      const content = await this.#records.files.identify(file);
      if (content) this.#confidentialHashes.add(content.sha256);
    }
    return this.#confidentialHashes.has(sha256);
  }
}
