import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { shownInput } from '../acp/tool-call.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { AgentCaller } from '../access/caller.ts';
import type { Logger } from '../host/logger.ts';
import type { RunningTurn, TurnEnding } from './running-turn.ts';
import type { ToolCaller } from './tool-caller.ts';

const CALLER_ATTEMPTS = 200;
const CALLER_INTERVAL_MS = 50;

interface ToolRequest {
  tool: string;
  /** As the agent sent it. */
  input: unknown;
}

/** The agents' turns, as their hooks and tools find them. A token reaches only its own project, or its own session. */
export class RunningTurns implements AsyncDisposable {
  readonly #logger: Logger;
  readonly #speaking = new Set<RunningTurn>();
  /** Over, but for a command that is still running. */
  readonly #lingering = new Map<RunningTurn, Promise<void>>();
  readonly #served = new Set<ToolRequest & { turn: RunningTurn }>();
  readonly #closing = new AbortController();

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  get lingeringCount(): number {
    return this.#lingering.size;
  }

  async run(turn: RunningTurn): Promise<TurnEnding> {
    this.#speaking.add(turn);
    const ending = await turn.run();
    this.#speaking.delete(turn);
    const lingering = turn
      .linger(this.#closing.signal)
      .catch((error: unknown) => this.#logger.error({ err: error }, 'a turn was not cleared up'))
      .finally(() => this.#lingering.delete(turn));
    this.#lingering.set(turn, lingering);
    return ending;
  }

  /** The turn that a hook is reporting on. Undefined for a report that comes between turns. */
  find(caller: AgentCaller, agentSessionId: string | undefined): RunningTurn | undefined {
    return this.#of(caller, this.#speaking).find(
      ({ conversation }) =>
        conversation && (caller.sessionId || conversation.agentSessionId === agentSessionId),
    );
  }

  /** The same, for a command that may have outlasted its turn. */
  findCommand(
    caller: AgentCaller,
    { agentSessionId, callId }: { agentSessionId?: string; callId: string },
  ): RunningTurn | undefined {
    const earlier = this.#of(caller, this.#lingering.keys()).find(({ commands }) => commands.has(callId));
    return earlier ?? this.find(caller, agentSessionId);
  }

  withId(turnId: string): RunningTurn | undefined {
    return this.#speaking.values().find(({ request }) => request.id === turnId);
  }

  /**
   * The turn that is calling one of our tools. For a shared process MCP does not say, but the turn's own stream does.
   * The call counts as that turn's until `serving` is disposed of, since one turn's call may wait for another's.
   */
  async callerOf(caller: AgentCaller, call: ToolRequest, serving: DisposableStack): Promise<ToolCaller> {
    // The request can overtake the stream.
    for (let attempt = 0; attempt < CALLER_ATTEMPTS; attempt += 1) {
      const turns = this.#of(caller, this.#speaking);
      const turn = turns.length > 1 ? turns.find((other) => this.#awaitsAnswer(other, call)) : turns[0];
      if (turn) {
        const served = { ...call, turn };
        this.#served.add(served);
        serving.defer(() => void this.#served.delete(served));
        return turn.asCallerOf(call.tool);
      }
      await setTimeout(CALLER_INTERVAL_MS);
    }
    throw new Problem('toolCallerUnknown');
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#lingering.values());
  }

  #awaitsAnswer(turn: RunningTurn, { tool, input }: ToolRequest): boolean {
    const made = turn.board.openCallsTo(tool).filter((call) => call.input === shownInput(input));
    const served = [...this.#served].filter(
      (other) => other.turn === turn && other.tool === tool && isDeepStrictEqual(other.input, input),
    );
    return made.length > served.length;
  }

  #of(
    { projectId, sessionId, specialist, investigates }: AgentCaller,
    turns: Iterable<RunningTurn>,
  ): RunningTurn[] {
    return [...turns].filter(
      ({ request: { placement } }) =>
        placement.projectId === projectId &&
        placement.sessionId === sessionId &&
        placement.investigates === investigates &&
        placement.outfit.specialist?.id === specialist,
    );
  }
}
