import {
  createReadStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { newId } from '../../shared/domain/common.ts';
import type { Actor, Run } from '../../shared/domain/run.ts';
import { type Environment, withChanges } from '../platform/environment.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { isWindows } from '../platform/paths.ts';
import { filesOpenForWriting } from '../platform/process-facts.ts';
import { isAlive } from '../platform/processes.ts';
import { scriptShell } from '../platform/shell.ts';
import {
  type ProjectLocation,
  ProjectRecords,
  recordingFolder,
} from '../provenance/store/project-records.ts';
import { HELD_OPEN } from '../runs/observations.ts';
import { OBSERVE_SCRIPT } from '../runs/observed-process.ts';
import { collectPythonLog, pythonVariables } from '../runs/observers/python.ts';
import { planStrace, readPid, type StracePlan, straceVariablesOf } from '../runs/observers/strace.ts';
import { beginRun } from '../runs/recorder.ts';
import type { Enclosure } from '../sandbox/enclosure.ts';
import { readSettings } from '../settings/settings-store.ts';
import { readLines } from '../store/json-lines.ts';
import type { KernelWish } from './ipynb.ts';
import { Kernel } from './kernels/kernel.ts';
import { findKernel } from './kernels/specs.ts';

export interface LifeSetup extends ProjectLocation {
  notebook: string;
  wish: KernelWish;
  environment: Environment;
  /** For an unattended turn. */
  enclosure: Enclosure | undefined;
  signal: AbortSignal;
}

export interface CellEnding {
  /** Null if it was interrupted, or the kernel died. */
  exitCode: number | null;
  log: string;
  answers: string[];
}

export interface CellRecording {
  /** The next cell must wait for this, or it could change the files before they are hashed. */
  finish(ending: CellEnding): Promise<Run>;
  discard(): void;
}

interface Places {
  /** The tracer's, out of a sandboxed kernel's reach. */
  watching: string;
  /** The kernel's own: its sockets, and what Python's hook reports. */
  drop: string;
}

/**
 * A kernel under observation. The observers watch it from its start to its end, and each cell's run gets what they
 * saw since the cell before.
 */
export class KernelLife implements AsyncDisposable {
  readonly kernel: Kernel;
  readonly enclosure: Enclosure | undefined;
  readonly #id = newId('ker');
  readonly #setup: LifeSetup;
  readonly #places: Places;
  readonly #strace: StracePlan | undefined;
  /** Only held. SQLite syncs and removes its log when the last connection closes, which every cell would wait for. */
  readonly #records: ProjectRecords;
  /** How the kernel started, which tells every cell's record what its interpreter is. */
  readonly #opening: { strace: string; python: string };
  #traceOffset = 0;
  #previous: string | undefined;
  #entering: Promise<unknown> = Promise.resolve();

  static async start(setup: LifeSetup): Promise<KernelLife> {
    const { root, stateDir, environment, enclosure, signal } = setup;
    const spec = await findKernel(setup.wish, environment);
    const settings = readSettings(stateDir);
    const strace = settings.observeWithStrace ? await planStrace([], environment) : undefined;
    const cwd = path.dirname(path.join(root, setup.notebook));
    mkdirSync(recordingFolder(setup), { recursive: true });
    removeLeftovers(recordingFolder(setup));
    using records = new ProjectRecords(setup);
    const places = {
      watching: mkdtempSync(path.join(recordingFolder(setup), 'kernel-')),
      drop: enclosure?.newDrop() ?? mkdtempSync(path.join(tmpdir(), 'benchtop-')),
    };
    const tracing = straceVariablesOf(strace);
    const observed = withChanges(environment, {
      ...enclosure?.variablesFor(cwd),
      BENCHTOP_RUN_FOLDER: places.watching,
      ...tracing,
      ...(settings.observePython &&
        pythonVariables(places.drop, root, records.policy.maxStoredBytes, environment)),
      BENCHTOP_PYTHON_CELLS: tracing ? 'traced' : 'untraced',
    });
    const wrapper = isWindows ? [] : [...scriptShell(), OBSERVE_SCRIPT];
    let kernel: Kernel | undefined;
    try {
      kernel = await Kernel.start({
        spec,
        cwd,
        environment: observed,
        folder: places.drop,
        wrapper,
        signal,
      });
      return new KernelLife(kernel, setup, places, strace);
    } catch (error) {
      await kernel?.kill();
      removeAll(places);
      throw error;
    }
  }

  private constructor(kernel: Kernel, setup: LifeSetup, places: Places, strace: StracePlan | undefined) {
    [this.kernel, this.enclosure] = [kernel, setup.enclosure];
    [this.#setup, this.#places, this.#strace] = [setup, places, strace];
    collectPythonLog(places.drop, places.watching);
    this.#records = new ProjectRecords(setup);
    const linesIn = (name: string): string[] => readLines(path.join(places.watching, name)).lines;
    this.#opening = {
      strace: linesIn('strace.log')
        .filter((line) => /^\d+ +execve\(.* = 0$/.test(line))
        .map((line) => `${line}\n`)
        .join(''),
      python: linesIn('python.log')
        .slice(0, 1)
        .map((line) => `${line}\n`)
        .join(''),
    };
  }

  async beginCell(source: string, notebook: string, actor: Actor | null): Promise<CellRecording> {
    const { promise: entering, resolve: onEntered } = Promise.withResolvers<void>();
    this.#entering = entering;
    const { root, stateDir, environment } = this.#setup;
    const { name, language } = this.kernel.spec;
    const heldOpen = this.enclosure ? [] : filesOpenForWriting(this.kernel.pid);
    const recording = await beginRun({
      root,
      stateDir,
      environment,
      actor,
      command: source,
      cwd: path.dirname(path.join(root, this.#setup.notebook)),
      origin: 'notebook',
      notebook: { path: notebook, kernel: name, language, life: this.#id, previous: this.#previous },
      tracing: this.#strace,
    });
    const finish = async ({ exitCode, log, answers }: CellEnding): Promise<Run> => {
      // A fault here leaves the run with fewer observers, which its record says.
      if (recording.folder) await Promise.allSettled([this.#handOver(recording.folder, heldOpen)]);
      const run = await recording.finish(exitCode, log, { answers });
      this.#previous = run.id;
      onEntered();
      return run;
    };
    const discard = (): void => {
      recording.discard();
      onEntered();
    };
    return { finish, discard };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.kernel[Symbol.asyncDispose]();
    // The last cell is entered before the observers' files go.
    await this.#entering;
    this.#records[Symbol.dispose]();
    removeAll(this.#places);
  }

  async #handOver(runFolder: string, heldOpen: string[]): Promise<void> {
    const { watching, drop } = this.#places;
    writeFileSync(path.join(runFolder, HELD_OPEN), JSON.stringify(heldOpen));
    collectPythonLog(drop, runFolder);
    // The hook sees that its log has gone, and reports each file afresh.
    for (const name of existsSync(drop) ? readdirSync(drop) : []) {
      if (/^(python\.log|kept-)/.test(name)) rmSync(path.join(drop, name), { force: true });
    }
    await appendFile(path.join(runFolder, 'python.log'), this.#opening.python);

    const [trace, part] = [path.join(watching, 'strace.log'), path.join(runFolder, 'strace.log')];
    const [start, size] = [this.#traceOffset, statIfReachable(trace)?.size ?? 0];
    this.#traceOffset = size;
    await writeFile(part, this.#opening.strace);
    if (size > start) await writeFile(part, createReadStream(trace, { start, end: size - 1 }), { flag: 'a' });
  }
}

/** What a host that was killed left of its kernels. */
function removeLeftovers(recording: string): void {
  for (const name of readdirSync(recording).filter((entry) => entry.startsWith('kernel-'))) {
    const pid = readPid(path.join(recording, name), 'command');
    if (pid && !isAlive(pid)) rmSync(path.join(recording, name), { recursive: true, force: true });
  }
}

function removeAll(places: Places): void {
  for (const folder of [places.watching, places.drop]) {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
