import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { AgentDescriptor } from '../../agents/descriptor.ts';
import type { CommandStart } from '../../shared/api/hooks.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { killAll } from '../platform/process-trees.ts';
import type { CommandOutcome } from '../runs/agent-recorder.ts';
import { isOver, type KnownCall } from './call-board.ts';
import { OpenCommand, type Source } from './open-command.ts';
import { guard, type RecordingSetup } from './recording.ts';

/** How long the hook that has a command's whole output may lag behind the agent's own report of its end. */
const END_GRACE_MS = 500;
const LIFE_CHECK_MS = 1000;

/** Matches what an agent and its hooks tell of a turn's commands, and has each recorded once. A fault here fails none. */
export class CommandRecording {
  readonly #setup: RecordingSetup;
  readonly #hook: AgentDescriptor['commandHook'];
  /** By the id under which their end will be reported. */
  readonly #open = new Map<string, OpenCommand>();
  readonly #finishing = new Map<string, Promise<unknown>>();
  /** The tool calls that have a command, or never will. */
  readonly #claimed = new Set<string>();

  constructor(setup: RecordingSetup) {
    const { agent, recorder } = setup;
    this.#setup = setup;
    this.#hook = agent.commandHook === 'shell' && !recorder.shell ? 'stream' : agent.commandHook;
  }

  get isBusy(): boolean {
    return this.#open.size > 0;
  }

  has(id: string): boolean {
    return this.#open.has(id) || this.#finishing.has(id);
  }

  /** The command is about to start, and waits for the answer. */
  async starting(id: string, given: string, cwd: string): Promise<CommandStart> {
    const { agent, limits } = this.#setup;
    const refusal = limits.refusalOfCommand()?.message;
    if (refusal) return { refusal, environment: {} };
    const confinement =
      limits.enclosure?.variablesFor(cwd) ?? Object.fromEntries(limits.withheld.map((name) => [name, null]));
    const text = this.#open.get(id)?.text ?? (agent.unwrapCommand ? agent.unwrapCommand(given) : given);
    if (text === undefined) return { environment: confinement };

    await this.withdraw(id);
    const observers = await this.#begin(
      this.#add(id, text, { type: 'started', cwd, drop: limits.enclosure?.newDrop() }),
    );
    // What an agent puts around a command uses files that the sandbox does not show.
    return { environment: { ...confinement, ...observers }, source: limits.enclosure && text };
  }

  /** The command will run where no hook can reach us, unless it turns out to need approval. */
  async announced(id: string, text: string, mark: string, processDrop: string): Promise<void> {
    const drop = path.join(processDrop, id.replaceAll(/[^\w-]/g, '_'));
    await this.#begin(
      this.#add(id, text, { type: 'announced', drop, marks: [mark, `BENCHTOP_DROP=${processDrop}`] }),
    );
  }

  /** A command that must wait for approval has not started, whatever was assumed. */
  async withdraw(id: string): Promise<void> {
    const command = this.#open.get(id);
    if (command?.source.type !== 'started') await command?.withdraw();
  }

  /** Takes the answer to a request. It resolves once the command may start. */
  async decided(id: string, allowed: boolean): Promise<void> {
    const command = this.#open.get(id);
    if (!allowed) this.#claimed.add(id);
    if (!command || command.hasBegun) return;
    if (allowed) await this.#begin(command);
    else this.#open.delete(id);
  }

  /** From a hook, since some agents show nothing until the end. */
  printed(id: string, output: string): void {
    const command = this.#open.get(id);
    const callId = command && this.#callOf(command);
    if (callId) this.#setup.updateCall({ id: callId, output });
    else command?.showLog(output);
  }

  /** From the agent's own account of its calls. */
  callChanged(call: KnownCall, change: KnownCall): void {
    const { id, command: text = '', output = '' } = call;
    if (this.#hook === 'stream' && this.#isUnaccountedFor(call)) {
      void this.#begin(this.#add(id, text, { type: 'reported' }));
    }
    const command = this.#open.values().find((open) => this.#callOf(open) === id);
    if (change.output) command?.showLog(change.output);
    if (!change.status || !isOver(call)) return;
    const outcome = { exitCode: exitCodeOf(call), output };
    if (command?.source.type === 'reported') void this.ended(id, outcome);
    if (command?.source.type === 'announced') {
      void setTimeout(END_GRACE_MS).then(() => this.ended(id, outcome));
    }
    if (this.#isUnaccountedFor(call)) this.#track(id, () => this.#enterMissed(call, outcome));
  }

  async ended(id: string, outcome: CommandOutcome): Promise<void> {
    const command = this.#open.get(id);
    this.#open.delete(id);
    if (command) {
      this.#callOf(command);
      this.#track(id, () => command.finish(outcome));
    }
    await this.#finishing.get(id);
  }

  /** Notes the commands' processes while they still have their parents. The function returned kills them, and any since. */
  prepareToKill(): () => void {
    const commands = [...this.#open.values()];
    const processes = (): number[] => commands.flatMap((command) => command.processes());
    const before = processes();
    return () => killAll(new Set([...before, ...processes()]));
  }

  /** Enters the commands that are over, though no hook said so. With `all`, none is taken to be still running. */
  async settle(all: boolean): Promise<void> {
    for (const [id, command] of this.#open) {
      if (all || command.processes().length === 0) {
        void this.ended(id, { exitCode: null, output: command.output });
      }
    }
    await Promise.all(this.#finishing.values());
  }

  /** Resolves once what has ended is in the ledger. */
  recorded(): Promise<unknown> {
    return Promise.all([this.#setup.edits.settled(), ...this.#finishing.values()]);
  }

  /** Follows the commands that outlast their turn, until they end or the signal aborts. */
  async linger(signal: AbortSignal): Promise<void> {
    while (this.isBusy) {
      await Promise.allSettled([setTimeout(LIFE_CHECK_MS, undefined, { signal })]);
      await this.settle(signal.aborted);
    }
    await Promise.all(this.#finishing.values());
  }

  #add(id: string, text: string, source: Source): OpenCommand {
    const command = new OpenCommand(this.#setup, text, source);
    this.#open.set(id, command);
    // A shell does not know which call it serves.
    if (this.#hook !== 'shell') this.#claim(command, id);
    this.#callOf(command);
    return command;
  }

  #begin(command: OpenCommand): Promise<Record<string, string>> {
    return command.begin(this.recorded());
  }

  #track(id: string, finish: () => Promise<void>): void {
    const { limits, emit } = this.#setup;
    const finishing = guard(this.#setup, async () => {
      await finish();
      for (const problem of limits.setAsideNewConfiguration()) {
        emit({ type: 'notice', problem: problem.report });
      }
    });
    this.#finishing.set(id, finishing);
  }

  /** The hook misses a command if the agent has been set to use another shell. It shows by what it has changed. */
  async #enterMissed(call: KnownCall, outcome: CommandOutcome): Promise<void> {
    const { edits, limits, emit } = this.#setup;
    await this.recorded();
    if (this.isBusy || (await edits.findUnexplained()).length === 0 || !this.#isUnaccountedFor(call)) return;
    if (limits.confinesCommands) emit({ type: 'notice', problem: new Problem('sandboxMissed').report });
    const command = new OpenCommand(this.#setup, call.command ?? '', { type: 'reported' });
    this.#claim(command, call.id);
    await command.begin(Promise.resolve());
    await command.finish(outcome);
  }

  #isUnaccountedFor({ id, kind, command }: KnownCall): boolean {
    return kind === 'execute' && command !== undefined && !this.#claimed.has(id);
  }

  #callOf(command: OpenCommand): string | undefined {
    const call = command.callId
      ? undefined
      : this.#setup.board.callRunning(command.text, (id) => this.#claimed.has(id));
    if (call) this.#claim(command, call.id);
    return command.callId;
  }

  #claim(command: OpenCommand, callId: string): void {
    command.callId = callId;
    this.#claimed.add(callId);
  }
}

function exitCodeOf({ exitCode, status }: KnownCall): number | null {
  if (exitCode !== undefined || status === 'cancelled') return exitCode ?? null;
  return status === 'completed' ? 0 : 1;
}
