import { type Actor, recordingFailureOf } from '../../shared/domain/run.ts';
import type { Logger } from '../host/logger.ts';
import { ProjectRecords } from '../provenance/store/project-records.ts';
import { recordVersions, type VersionSource } from '../provenance/versions.ts';
import type { AgentRecorder, OpenRun, ShellCommand } from './agent-recorder.ts';
import { beginRun } from './recorder.ts';
import { enterAbandonedRuns } from './recovery.ts';
import { RunFolder } from './run-folder.ts';
import { RunLog } from './run-log.ts';
import { Scope } from './scope.ts';
import { installShellStandIn } from './shell-stand-in.ts';
import { findUnexplained } from './unexplained.ts';

const SWEEP_INTERVAL_MS = 2000;

interface Dependencies {
  stateDir: string;
  logger: Logger;
  /** The projects in which a run may have been left unfinished. */
  knownRoots: () => string[];
  onRecorded: (root: string) => void;
}

/** The recorder inside the host. It also enters runs that end while nobody waits for them. */
export class HostRecorder implements AgentRecorder, AsyncDisposable {
  readonly shell: string | undefined;
  readonly #dependencies: Dependencies;
  readonly #timer: NodeJS.Timeout;
  #sweeping: Promise<void> | undefined;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.shell = installShellStandIn(dependencies.stateDir);
    this.#timer = setInterval(() => {
      this.#sweeping ??= this.#sweep().finally(() => (this.#sweeping = undefined));
    }, SWEEP_INTERVAL_MS).unref();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#timer);
    await this.#sweeping;
  }

  async begin(command: ShellCommand): Promise<OpenRun> {
    const { stateDir, logger, onRecorded } = this.#dependencies;
    const recording = await beginRun({ ...command, stateDir, origin: 'agent' });
    onRecorded(command.root);
    return {
      environment: recording.environment,
      showLog: (text) => recording.showLog(text),
      discard: () => {
        recording.discard();
        onRecorded(command.root);
      },
      finish: async ({ exitCode, output, ...hindsight }) => {
        const log = new RunLog();
        log.add(Buffer.from(output));
        const run = await recording.finish(exitCode, log.text(), hindsight);
        const fault = recordingFailureOf(run);
        if (fault) logger.error({ root: command.root, run: run.id }, fault.message);
        onRecorded(command.root);
        return run;
      },
    };
  }

  beforeEdit(root: string, paths: string[]): Promise<void> {
    return this.recordFiles(root, paths, 'outside');
  }

  afterEdit(root: string, paths: string[], actor: Actor): Promise<void> {
    return this.recordFiles(root, paths, 'agent', actor);
  }

  async findUnexplained(root: string, sinceMs: number): Promise<string[]> {
    using records = new ProjectRecords({ root, stateDir: this.#dependencies.stateDir });
    return await findUnexplained(records, sinceMs);
  }

  async noteUnexplained(root: string, paths: string[], actor: Actor): Promise<string[]> {
    // A run that is still open may yet claim them.
    if (paths.length === 0 || RunFolder.all({ root, stateDir: this.#dependencies.stateDir }).length > 0) {
      return [];
    }
    await this.recordFiles(root, paths, 'turn', actor);
    return paths;
  }

  /** Enters the present versions of some files. An editor calls it with `outside` before saving, and `save` after. */
  async recordFiles(
    root: string,
    paths: string[],
    source: VersionSource,
    actor: Actor | null = null,
  ): Promise<void> {
    const { stateDir, logger, onRecorded } = this.#dependencies;
    try {
      using records = new ProjectRecords({ root, stateDir });
      const scope = new Scope(records);
      await recordVersions(
        records,
        paths.flatMap((file) => scope.locate(file) ?? []),
        source,
        actor,
      );
      onRecorded(root);
    } catch (error) {
      logger.error({ err: error, root }, 'an edit could not be recorded');
    }
  }

  async #sweep(): Promise<void> {
    const { stateDir, logger, knownRoots, onRecorded } = this.#dependencies;
    for (const root of knownRoots()) {
      try {
        if (RunFolder.all({ root, stateDir }).length === 0) continue;
        using records = new ProjectRecords({ root, stateDir });
        if ((await enterAbandonedRuns(records)) > 0) onRecorded(root);
      } catch (error) {
        logger.warn({ err: error, root }, 'unfinished runs could not be entered');
      }
    }
  }
}
