import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { Problem, type ProblemReport } from '../../shared/problems/problem.ts';
import { hasDisplay } from '../platform/display.ts';
import type { Environment } from '../platform/environment.ts';
import { thisSystem } from '../platform/paths.ts';
import { resourcePath } from '../platform/resources.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { Jobs } from './driver/jobs.ts';

export interface Request {
  job: keyof Jobs;
  input: unknown;
}

export interface Reply {
  result?: unknown;
  problem?: ProblemReport;
}

/**
 * The process that talks to the system's accessibility service, one job at a time. A call into a busy program cannot be
 * cancelled, but a process can be ended. It remembers nothing, so the next job simply starts another.
 */
export class Driver implements Disposable {
  readonly #environment: Environment;
  readonly #stateDir: string;
  #child: ChildProcess | undefined;

  constructor(stateDir: string, environment: Environment) {
    if (!hasDisplay({ ...thisSystem(), environment })) throw new Problem('computerHasNoDesktop');
    this.#environment = environment;
    this.#stateDir = stateDir;
  }

  async run<Name extends keyof Jobs>(
    job: Name,
    ...[input]: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const child = (this.#child ??= this.#start());
    const seconds = readSettings(this.#stateDir).computerWaitSeconds;
    const ended = new AbortController();
    const onExit = (): void =>
      ended.abort(new Problem('computerUnreachable', { detail: 'its driver stopped' }));
    using _deadline = setTimeout(
      () => ended.abort(new Problem('computerTooSlow', { seconds })),
      seconds * 1000,
    );
    child.once('exit', onExit).send({ job, input } satisfies Request);
    try {
      const [{ result, problem }] = (await once(child, 'message', { signal: ended.signal })) as [Reply];
      if (problem) throw Problem.from(problem);
      return result as Awaited<ReturnType<Jobs[Name]>>;
    } catch (error) {
      if (!ended.signal.aborted) throw error;
      this[Symbol.dispose]();
      throw ended.signal.reason;
    } finally {
      child.off('exit', onExit);
    }
  }

  [Symbol.dispose](): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  #start(): ChildProcess {
    const child = fork(resourcePath('out/main/computer.js'), {
      env: { ...this.#environment, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    return child.once('exit', () => {
      if (this.#child === child) this.#child = undefined;
    });
  }
}

/** With a driver of its own, so that it shows whether one can start now. */
export async function countPrograms(stateDir: string, environment: Environment): Promise<number> {
  using driver = new Driver(stateDir, environment);
  return (await driver.run('listApps')).length;
}
