import type { Run, RunInput } from '../../shared/domain/run.ts';
import type { FileState } from '../../shared/domain/trace.ts';
import { codeHashAt } from '../notebooks/code-hash.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { isManifest, logsOf, supersedes } from './carried-over.ts';
import { hashOfListing, listedPaths } from './folder-listing.ts';
import { KernelHistory } from './kernel-history.ts';
import { recordedPath } from './recorded-path.ts';
import type { ProjectRecords } from './store/project-records.ts';
import type { Sighting } from './store/record-index.ts';

export interface Link {
  input: RunInput;
  /** The file differs now. One that the run itself rewrote or removed never counts as changed. */
  changed: boolean;
  /** The run rewrote or removed the file. */
  consumed: boolean;
  /** The step that made the version that was read. */
  maker: Step | undefined;
}

export interface Step {
  run: Run;
  links: Link[];
  /** The changed files and folders, here or further up, that put this step out of date. */
  causes: Set<string>;
}

export interface FileStanding {
  path: string;
  sha256: string | null;
  state: FileState;
  /** The step that made the present content or, for a modified file, the last one that wrote it. */
  step: Step | undefined;
}

/** A run's place in the ledger. */
type Moment = Pick<Sighting, 'run' | 'time' | 'n'>;

/** The runs behind some files, compared with the project as it is now. Each instance is one look. */
export class Graph {
  readonly #records: ProjectRecords;
  readonly #kernels: KernelHistory;
  readonly #steps = new Map<string, Step>();
  readonly #present = new Map<string, string | null>();
  readonly #unexplored: [Step, Moment][] = [];
  readonly #consumers = new Map<Step, Step[]>();

  constructor(records: ProjectRecords) {
    this.#records = records;
    this.#kernels = new KernelHistory(records);
  }

  async standingOf(path: string): Promise<FileStanding> {
    const sha256 = await this.#hashNow(path);
    const exact = sha256 === null ? undefined : this.#writeOf(path, sha256);
    const earlier = exact ? undefined : this.#lastWriteOf(path);
    // A download that took a result's name is no edit of that result.
    const isFetched = earlier && this.#records.index.get('SELECT 1 FROM downloads WHERE sha256 = ?', sha256);
    const step = isFetched ? undefined : this.#stepOf(exact ?? earlier);
    await this.#explore();
    if (!step) return { path, sha256, state: 'untracked', step };
    if (!exact) return { path, sha256, state: 'modified', step };
    return { path, sha256, state: step.causes.size > 0 ? 'stale' : 'current', step };
  }

  /** For what a run printed, which is no file. */
  async stepOfRun(id: string): Promise<Step | undefined> {
    const entered = this.#records.index.get<{ time: string }>(
      'SELECT entered AS time FROM runs WHERE id = ?',
      id,
    );
    const step = this.#stepOf(entered && { ...entered, n: 0, run: id });
    await this.#explore();
    return step;
  }

  /** Every step behind the files asked about so far. */
  steps(): Iterable<Step> {
    return this.#steps.values();
  }

  /** A work list rather than recursion, since a chain may be thousands of runs long, or circular. */
  async #explore(): Promise<void> {
    const explored: Step[] = [];
    for (let next = this.#unexplored.pop(); next; next = this.#unexplored.pop()) {
      await this.#link(...next);
      explored.push(next[0]);
    }
    for (let step = explored.pop(); step; step = explored.pop()) {
      for (const consumer of this.#consumers.get(step) ?? []) {
        if (inherit(consumer, step)) explored.push(consumer);
      }
    }
  }

  async #link(step: Step, write: Moment): Promise<void> {
    const { inputs, outputs, deletions = [], folders = [] } = step.run;
    const own = new Set([...outputs, ...deletions].map(({ path }) => path));
    const logs = logsOf(step.run);
    for (const input of inputs) {
      const consumed = own.has(input.path) && !logs.has(input);
      const changed = own.has(input.path)
        ? await this.#hasNewCode(step.run, input.path)
        : (await this.#hashNow(input.path)) !== input.sha256;
      // An unchanged input stands or falls with its latest maker: making it again, the same, mends what follows.
      const made = consumed
        ? this.#originOf(input, step.run, write)
        : this.#writeOf(input.path, input.sha256, changed ? write : undefined);
      const maker = logs.has(input) || isManifest(input) ? undefined : this.#stepOf(made);
      step.links.push({ input, changed, consumed, maker: maker === step ? undefined : maker });
      if (changed) step.causes.add(input.path);
      if (!maker || changed) continue;
      inherit(step, maker);
      const consumers = this.#consumers.get(maker) ?? [];
      consumers.push(step);
      this.#consumers.set(maker, consumers);
    }
    for (const { path, extensions, sha256 } of folders) {
      if (hashOfListing(listedPaths(this.#records.root, path, extensions, own)) !== sha256) {
        step.causes.add(path || '.');
      }
    }
    for (const { path, target } of step.run.links ?? []) {
      if (await this.#leadsElsewhere(path, target, step.run)) step.causes.add(path);
    }
  }

  /** A notebook that was run whole is its own input and output. Its code counts, and its outputs and prose do not. */
  async #hasNewCode({ notebook, outputs }: Run, file: string): Promise<boolean> {
    if (!notebook?.code || notebook.path !== file) return false;
    const isAsLeft = (await this.#hashNow(file)) === outputs.find(({ path }) => path === file)?.sha256;
    return !isAsLeft && codeHashAt(this.#records.files.absolute(file)) !== notebook.code;
  }

  /** A link that is gone, or gives the same content, as in a copy of the project, changes nothing. */
  async #leadsElsewhere(link: string, target: string, { inputs }: Run): Promise<boolean> {
    const { root, files } = this.#records;
    if (recordedPath(root, link) === target || !statIfReachable(files.absolute(link))) return false;
    return (await this.#hashNow(link)) !== inputs.find(({ path }) => path === target)?.sha256;
  }

  /** The write behind a file that a run rewrote, passing over the run's own forerunners. */
  #originOf({ path, sha256 }: RunInput, run: Run, write: Moment): Sighting | undefined {
    let made = this.#writeOf(path, sha256, write);
    while (made?.run) {
      const earlier = this.#records.index.run(made.run);
      if (!earlier || !supersedes(run, earlier)) break;
      const carried = earlier.inputs.find((input) => input.path === path);
      made = carried && this.#writeOf(path, carried.sha256, made);
    }
    return made;
  }

  #stepOf(write: Moment | undefined): Step | undefined {
    if (!write?.run) return undefined;
    const known = this.#steps.get(write.run);
    const run = known ? undefined : this.#records.index.run(write.run);
    if (!run) return known;
    const step: Step = { run: this.#kernels.upTo(run), links: [], causes: new Set() };
    this.#steps.set(run.id, step);
    this.#unexplored.push([step, write]);
    return step;
  }

  /** The latest write of a version. A certain one goes before an ambiguous one. */
  #writeOf(path: string, sha256: string, before?: Moment): Sighting | undefined {
    const find = (ambiguous: number): Sighting | undefined =>
      this.#records.index.get(
        `SELECT * FROM sightings INDEXED BY sightings_by_content
         WHERE path = ? AND sha256 = ? AND source = 'run' AND ambiguous = ? AND (time, n) < (?, ?) AND run != ?
         ORDER BY time DESC, n DESC LIMIT 1`,
        path,
        sha256,
        ambiguous,
        before?.time ?? '~',
        before?.n ?? 0,
        before?.run ?? '',
      );
    return find(0) ?? find(1);
  }

  #lastWriteOf(path: string): Sighting | undefined {
    return this.#records.index.get(
      `SELECT * FROM sightings INDEXED BY sightings_by_source
       WHERE source = 'run' AND path = ? AND sha256 IS NOT NULL ORDER BY time DESC, n DESC LIMIT 1`,
      path,
    );
  }

  async #hashNow(path: string): Promise<string | null> {
    if (!this.#present.has(path)) {
      this.#present.set(path, (await this.#records.files.identify(path))?.sha256 ?? null);
    }
    return this.#present.get(path) ?? null;
  }
}

function inherit(consumer: Step, maker: Step): boolean {
  const before = consumer.causes.size;
  for (const cause of maker.causes) consumer.causes.add(cause);
  return consumer.causes.size > before;
}

/** A step and every step behind it, nearest first. */
export function ancestry(step: Step): Step[] {
  const steps = new Set([step]);
  for (const { links } of steps) {
    for (const { maker } of links) if (maker) steps.add(maker);
  }
  return [...steps];
}

/** A step's own inputs that changed or are out of date, then the changes further up. */
export function reasonsFor(step: Step): string[] {
  const direct = step.links.filter(({ changed, maker }) => changed || Boolean(maker?.causes.size));
  return [...new Set([...direct.map(({ input }) => input.path), ...step.causes])];
}
