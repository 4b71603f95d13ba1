import type { Actor, Run } from '../../shared/domain/run.ts';
import type { TurnEvent } from '../../shared/domain/session-event.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import type { Mask } from '../models/secret-mask.ts';
import type { Environment } from '../platform/environment.ts';
import type { AgentRecorder, CommandOutcome, OpenRun } from '../runs/agent-recorder.ts';

const OUTPUTS_LISTED = 100;

interface Setup {
  recorder: AgentRecorder;
  root: string;
  actor: Actor;
  environment: Environment;
  /** Variables that the turn's commands must not inherit. */
  withheld: string[];
  mask: Mask;
  emit: (event: TurnEvent) => void;
}

export function runRecordedEvent(run: Run, callId: string): TurnEvent {
  const { id, command, exitCode, outputs } = run;
  const durationMs = Date.parse(run.endedAt) - Date.parse(run.startedAt);
  const listed = outputs.slice(0, OUTPUTS_LISTED).map(({ path }) => path);
  return {
    type: 'run_recorded',
    run: { id, callId, command, exitCode, durationMs, outputs: listed, outputCount: outputs.length },
  };
}

/** Records one turn's commands and edits, as the agent's hooks report them. A fault here never fails the command. */
export class TurnRecording {
  readonly #setup: Setup;
  readonly #open = new Map<string, Promise<OpenRun | undefined>>();
  readonly #finishing: Promise<void>[] = [];

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /** Returns the changes to the command's environment. */
  async commandStarting(
    callId: string,
    command: string,
    cwd: string,
  ): Promise<Record<string, string | null>> {
    const { recorder, root, actor, environment, withheld, mask } = this.#setup;
    const opening = this.#guard(() =>
      recorder.begin({ root, command: mask(command), cwd, environment, actor }),
    );
    this.#open.set(callId, opening);
    return { ...Object.fromEntries(withheld.map((name) => [name, null])), ...(await opening)?.environment };
  }

  commandPrinted(callId: string, output: string): void {
    const opening = this.#open.get(callId);
    void opening?.then((run) => this.#open.has(callId) && run?.showLog(this.#setup.mask(output)));
  }

  commandEnded(callId: string, outcome: CommandOutcome): Promise<void> {
    const opening = this.#open.get(callId);
    this.#open.delete(callId);
    const finishing = this.#guard(async () => {
      const run = await (await opening)?.finish(this.#setup.mask(outcome));
      if (run) this.#setup.emit(runRecordedEvent(run, callId));
    });
    this.#finishing.push(finishing);
    return finishing;
  }

  editStarting(paths: string[]): Promise<void> {
    const { recorder, root } = this.#setup;
    return this.#guard(() => recorder.beforeEdit(root, paths));
  }

  editEnded(paths: string[]): Promise<void> {
    const { recorder, root, actor } = this.#setup;
    return this.#guard(() => recorder.afterEdit(root, paths, actor));
  }

  /** Enters the commands whose end no hook reported, because the agent died first. */
  async close(): Promise<void> {
    for (const callId of this.#open.keys()) void this.commandEnded(callId, { exitCode: null, output: '' });
    await Promise.all(this.#finishing);
  }

  async #guard<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      const problem = new Problem('commandNotRecorded', { detail: reportOf(error).message }).report;
      this.#setup.emit({ type: 'notice', problem });
      return undefined;
    }
  }
}
