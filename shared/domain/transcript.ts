import type { ProblemReport } from '../problems/problem.ts';
import type {
  ApprovalOutcome,
  ApprovalRequest,
  PlanEntry,
  SessionEvent,
  ToolCall,
  TurnOutcome,
  TurnRun,
  Usage,
} from './session-event.ts';

/** `key` is the sequence number of the event that made the item, so it is stable and unique in a session. */
export type TurnItem = { key: number } & (
  | { type: 'answer' | 'reasoning'; text: string }
  | { type: 'tool'; call: ToolCall }
  | { type: 'plan'; entries: PlanEntry[] }
  | { type: 'approval'; request: ApprovalRequest; outcome: ApprovalOutcome | null }
  | { type: 'notice'; problem: ProblemReport }
);

export interface Turn {
  id: string;
  text: string;
  model: string | null;
  startedAt: string;
  endedAt: string | null;
  /** Null while the agent works. */
  outcome: TurnOutcome | null;
  problem: ProblemReport | null;
  items: TurnItem[];
  /** A subagent's run has no tool call among the items. */
  runs: TurnRun[];
}

export interface Transcript {
  seq: number;
  turns: Turn[];
  usage: Usage | null;
}

export const EMPTY_TRANSCRIPT: Transcript = { seq: 0, turns: [], usage: null };

/**
 * Folds events into a new transcript, skipping those it already holds.
 * Turns and items that did not change keep their identity, so a view can memoise on them.
 */
export function applyEvents(transcript: Transcript, events: readonly SessionEvent[]): Transcript {
  const next = { ...transcript, turns: [...transcript.turns] };
  const copied = new Set<Turn>();
  for (const event of events) {
    if (event.seq <= next.seq) continue;
    next.seq = event.seq;
    if (event.type === 'usage') next.usage = event.usage;
    else if (event.type === 'turn_started') next.turns.push(openTurn(event));
    else {
      const turn = editableTurn(next.turns, event.turn, copied);
      if (turn) applyToTurn(turn, event);
    }
  }
  return next;
}

/** What the agent said last: its answer, without the remarks it made between tool calls. */
export function answerOf(turn: Turn): string {
  const answer = turn.items.findLast((item) => item.type === 'answer' && item.text.trim() !== '');
  return answer?.type === 'answer' ? answer.text.trim() : '';
}

export function pendingRequestsOf(turn: Turn): ApprovalRequest[] {
  return turn.items.flatMap((item) =>
    item.type === 'approval' && item.outcome === null ? [item.request] : [],
  );
}

type EventOf<Type> = Extract<SessionEvent, { type: Type }>;

function openTurn({ turn, text, model, time }: EventOf<'turn_started'>): Turn {
  return {
    id: turn,
    text,
    model,
    startedAt: time,
    endedAt: null,
    outcome: null,
    problem: null,
    items: [],
    runs: [],
  };
}

function editableTurn(turns: Turn[], id: string, copied: Set<Turn>): Turn | undefined {
  const index = turns.findLastIndex((turn) => turn.id === id);
  const turn = turns[index];
  if (!turn || copied.has(turn)) return turn;
  const copy = { ...turn, items: [...turn.items] };
  copied.add(copy);
  turns[index] = copy;
  return copy;
}

function applyToTurn(turn: Turn, event: Exclude<SessionEvent, { type: 'usage' | 'turn_started' }>): void {
  const key = event.seq;
  switch (event.type) {
    case 'text':
      return appendText(turn.items, event);
    case 'tool':
      return mergeToolCall(turn.items, event);
    case 'plan':
      turn.items = [
        ...turn.items.filter((item) => item.type !== 'plan'),
        { key, type: 'plan', entries: event.entries },
      ];
      return;
    case 'approval_requested':
      turn.items.push({ key, type: 'approval', request: event.request, outcome: null });
      return;
    case 'approval_settled':
      turn.items = turn.items.map((item) =>
        item.type === 'approval' && item.request.id === event.id ? { ...item, outcome: event.outcome } : item,
      );
      return;
    case 'run_recorded':
      turn.runs = [...turn.runs, event.run];
      return;
    case 'notice':
      turn.items.push({ key, type: 'notice', problem: event.problem });
      return;
    case 'turn_ended':
      turn.endedAt = event.time;
      turn.outcome = event.outcome;
      turn.problem = event.problem;
      turn.items = turn.items.map(closeItem);
  }
}

function appendText(items: TurnItem[], { seq, channel, delta }: EventOf<'text'>): void {
  const last = items.at(-1);
  if (last?.type === channel) items[items.length - 1] = { ...last, text: last.text + delta };
  else items.push({ key: seq, type: channel, text: delta });
}

function mergeToolCall(items: TurnItem[], { seq, call }: EventOf<'tool'>): void {
  const index = items.findLastIndex((item) => item.type === 'tool' && item.call.id === call.id);
  const known = items[index];
  if (known?.type === 'tool') items[index] = { ...known, call: { ...known.call, ...call } };
  else items.push({ key: seq, type: 'tool', call: { kind: 'other', title: '', status: 'pending', ...call } });
}

/** Nothing is left spinning or waiting once its turn is over, even if the host died in between. */
function closeItem(item: TurnItem): TurnItem {
  if (item.type === 'approval' && item.outcome === null) return { ...item, outcome: 'expired' };
  if (item.type === 'tool' && (item.call.status === 'pending' || item.call.status === 'running')) {
    return { ...item, call: { ...item.call, status: 'cancelled' } };
  }
  return item;
}
