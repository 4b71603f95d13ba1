import type { ToolKind, TurnRun } from '../../../shared/domain/session-event.ts';
import type { Turn, TurnItem } from '../../../shared/domain/transcript.ts';
import { isInProject } from '../../files/file-target.ts';

const MIN_FOLDED_CALLS = 3;

export type Row = { key: string; turn: Turn } & (
  | { type: 'message' | 'ending' }
  | { type: 'item'; item: TurnItem }
  | { type: 'fold'; items: TurnItem[] }
  | { type: 'run'; run: TurnRun }
  | { type: 'files'; paths: string[] }
);

const rowsByTurn = new WeakMap<Turn, Row[]>();

/** A turn that did not change keeps its rows, so they are not drawn again. */
export function rowsOf(turn: Turn): Row[] {
  const rows = rowsByTurn.get(turn) ?? buildRows(turn);
  rowsByTurn.set(turn, rows);
  return rows;
}

function buildRows(turn: Turn): Row[] {
  const callIds = new Set(turn.items.map((item) => item.type === 'tool' && item.call.id));
  const paths = producedFiles(turn);
  const rows: Row[] = [{ key: turn.id, turn, type: 'message' }, ...itemRows(turn)];
  for (const run of turn.runs) {
    if (!callIds.has(run.callId)) rows.push({ key: run.id, turn, type: 'run', run });
  }
  if (paths.length > 0) rows.push({ key: `${turn.id} files`, turn, type: 'files', paths });
  return [...rows, { key: `${turn.id} ending`, turn, type: 'ending' }];
}

function wentWell(item: TurnItem): boolean {
  if (item.type === 'approval') return ['once', 'always', 'unattended'].includes(item.outcome ?? '');
  return item.type === 'tool' && item.call.status === 'completed' && !item.call.exitCode;
}

function itemRows(turn: Turn): Row[] {
  const groups: TurnItem[][] = [];
  for (const item of turn.items) {
    if ('text' in item && item.text.trim() === '') continue;
    const group = groups.at(-1);
    if (group?.[0] && wentWell(group[0]) && wentWell(item)) group.push(item);
    else groups.push([item]);
  }
  return groups.flatMap((items, index): Row[] => {
    const finished = turn.outcome !== null || groups[index + 1]?.[0]?.type === 'answer';
    if (finished && items.filter(({ type }) => type === 'tool').length >= MIN_FOLDED_CALLS) {
      return [{ key: `fold ${items[0]?.key}`, turn, type: 'fold', items }];
    }
    return items.map((item) => ({ key: String(item.key), turn, type: 'item', item }));
  });
}

function producedFiles({ items, runs }: Turn): string[] {
  const edited = items.flatMap((item) =>
    item.type === 'tool' && item.call.kind === 'edit' && item.call.status === 'completed'
      ? (item.call.changes?.map(({ path }) => path) ?? item.call.paths ?? [])
      : [],
  );
  return [...new Set([...runs.flatMap(({ outputs }) => outputs), ...edited])].filter(isInProject);
}

export function countCalls(items: TurnItem[]): ['read' | 'edit' | 'execute' | 'other', number][] {
  const kinds = items.flatMap((item): ToolKind[] => (item.type === 'tool' ? [item.call.kind] : []));
  const groups = Map.groupBy(kinds, (kind) =>
    kind === 'read' || kind === 'edit' || kind === 'execute' ? kind : 'other',
  );
  return [...groups].map(([kind, calls]) => [kind, calls.length]);
}
