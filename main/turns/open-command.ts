import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { findMarked } from '../platform/process-trees.ts';
import { quoteArguments } from '../platform/shell.ts';
import type { CommandOutcome, OpenRun } from '../runs/agent-recorder.ts';
import { readDropped } from '../runs/observers/python.ts';
import { readPid } from '../runs/observers/strace.ts';
import { guard, type RecordingSetup, runRecordedEvent } from './recording.ts';
import { watchCommand } from './restraints.ts';

/** How a command is known. */
export type Source =
  /** A hook has told of it as it starts, and will apply the observers. */
  | { type: 'started'; cwd: string; drop: string | undefined }
  /** A hook has told of it ahead of time. It runs in the agent's sandbox, and can leave word in the drop folder. */
  | { type: 'announced'; drop: string; marks: string[] }
  /** The agent has mentioned it over ACP, perhaps only after it ran. */
  | { type: 'reported' };

/** One command of an agent, from when it is heard of until its run is in the ledger. */
export class OpenCommand {
  readonly text: string;
  readonly source: Source;
  /** The tool call that it is shown with. */
  callId: string | undefined;
  /** What it has printed so far. */
  output = '';
  readonly #setup: RecordingSetup;
  /** Unset while it waits for approval, and once it has ended. */
  #opening: Promise<OpenRun | undefined> | undefined;
  #variables: Record<string, string> = {};
  #watch: Disposable | undefined;

  constructor(setup: RecordingSetup, text: string, source: Source) {
    this.#setup = setup;
    this.text = text;
    this.source = source;
  }

  get hasBegun(): boolean {
    return this.#opening !== undefined;
  }

  /** Resolves to the variables that turn the observers on. What came `before` must be on record first. */
  async begin(before: Promise<unknown>): Promise<Record<string, string>> {
    this.#opening ??= guard(this.#setup, async () => {
      await before;
      return this.#open();
    });
    await this.#opening;
    return this.#variables;
  }

  /** It has not started after all. */
  async withdraw(): Promise<void> {
    (await this.#take())?.discard();
  }

  showLog(output: string): void {
    this.output = output;
    void this.#opening?.then((run) => this.hasBegun && run?.showLog(this.#setup.mask(output)));
  }

  processes(): number[] {
    const { BENCHTOP_RUN: runId, BENCHTOP_RUN_FOLDER: folder } = this.#variables;
    if (this.source.type === 'announced') return findMarked(this.source.marks);
    return runId && folder ? findMarked([`BENCHTOP_RUN=${runId}`], this.firstProcess()) : [];
  }

  firstProcess(): number | undefined {
    const { BENCHTOP_RUN_FOLDER: folder } = this.#variables;
    return folder ? readPid(folder, 'command') : undefined;
  }

  async finish(outcome: CommandOutcome): Promise<void> {
    const { board, mask, emit, updateCall } = this.#setup;
    const run = await this.#take();
    if (!run) return;
    const entered = await run.finish({ ...(await this.#inHindsight(outcome)), output: mask(outcome.output) });
    const { exitCode } = entered;
    const call = board.get(this.callId ?? '');
    if (call && exitCode !== null && call.exitCode !== exitCode) updateCall({ id: call.id, exitCode });
    emit(runRecordedEvent(entered, this.callId ?? ''));
  }

  #take(): Promise<OpenRun | undefined> | undefined {
    const opening = this.#opening;
    this.#opening = undefined;
    this.#watch?.[Symbol.dispose]();
    return opening;
  }

  async #open(): Promise<OpenRun> {
    const { recorder, root, actor, environment, mask, limits, emit } = this.#setup;
    const { source } = this;
    const excuse = source.type === 'announced' ? 'agentSandboxUntraced' : 'commandOnlyReported';
    const run = await recorder.begin({
      root,
      environment,
      actor,
      command: mask(this.text),
      cwd: source.type === 'started' ? source.cwd : root,
      drop: source.type === 'reported' ? undefined : source.drop,
      untraceable: source.type === 'started' ? undefined : new Problem(excuse).report,
    });
    this.#variables = { ...run.environment, ...this.#setup.identity };
    if (limits.restraints && this.hasBegun) {
      this.#watch = watchCommand(this, limits.restraints, ({ report }) =>
        emit({ type: 'notice', problem: report }),
      );
    }
    if (source.type === 'announced') {
      await guard(this.#setup, async () => leaveVariables(source.drop, this.#variables));
    }
    return run;
  }

  async #inHindsight(outcome: CommandOutcome): Promise<CommandOutcome> {
    const { source } = this;
    if (source.type === 'started') return outcome;
    const call = this.#setup.board.get(this.callId ?? '');
    const known = { ...outcome, exitCode: outcome.exitCode ?? call?.exitCode ?? null, cwd: call?.cwd };
    if (source.type === 'reported') {
      return { ...known, changedEarlier: await this.#setup.edits.findUnexplained() };
    }
    const [exit, cwd = known.cwd] = ['exit', 'cwd'].map((name) => readDropped(source.drop, name)?.toString());
    return { ...known, cwd, exitCode: /^\d+$/.test(exit ?? '') ? Number(exit) : known.exitCode };
  }
}

/** For the command's shell to read. The folder is made anew, since earlier commands could write there too. */
function leaveVariables(
  drop: string,
  { BENCHTOP_RUN_FOLDER: _outOfReach, ...variables }: Record<string, string>,
): void {
  const lines = Object.entries(variables).map((pair) => `export ${quoteArguments([pair.join('=')])}\n`);
  rmSync(drop, { recursive: true, force: true });
  mkdirSync(drop);
  writeFileSync(path.join(drop, 'variables'), lines.join(''), { flag: 'wx' });
}
