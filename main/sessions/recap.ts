import { commandIn } from '../../shared/domain/message.ts';
import { isMoveNotice } from '../../shared/domain/moves.ts';
import { answerOf, type Turn } from '../../shared/domain/transcript.ts';

const MAX_RECAP_LENGTH = 40_000;

/** What was said in the turns that were answered, and what the user ran. The oldest gives way. */
export function recapOf(turns: readonly Turn[]): string {
  return turns
    .filter((turn) => (turn.shell ? turn.outcome !== null : answerOf(turn) !== ''))
    .flatMap((turn) => [turn.shell ? describeCommand(turn) : describeExchange(turn), ...movesIn(turn)])
    .join('\n\n')
    .slice(-MAX_RECAP_LENGTH);
}

/** Whether the agent is sure to have had what we put before the turn's message. */
export function wasHeard({ shell, text, outcome }: Turn): boolean {
  return !shell && !commandIn(text) && (outcome === 'done' || outcome === 'declined');
}

/** The commands that the user has run since the agent last heard from them. */
export function untoldCommands(turns: readonly Turn[]): Turn[] {
  return turns.slice(turns.findLastIndex(wasHeard) + 1).filter(({ shell }) => shell);
}

function movesIn({ items }: Turn): string[] {
  return items.flatMap((item) =>
    item.type === 'notice' && isMoveNotice(item) ? `(${item.problem.message})` : [],
  );
}

function describeExchange(turn: Turn): string {
  const files = turn.attachments?.flatMap((each) => (each.type === 'file' ? [each.path] : [])) ?? [];
  const attached = files.length > 0 ? `\n(Attached: ${files.join(', ')})` : '';
  const sender = turn.from?.job ? 'Benchtop' : 'Another agent';
  return `${turn.from ? sender : 'User'}: ${turn.text}${attached}\n\nAssistant: ${answerOf(turn)}`;
}

function describeCommand({ text, items, runs: [run] }: Turn): string {
  const output = items.find((item) => item.type === 'tool')?.call.output?.trimEnd();
  const ending = typeof run?.exitCode === 'number' ? `exit code ${run.exitCode}` : 'did not finish';
  const written = run?.outputs.length ? `; wrote ${run.outputs.join(', ')}` : '';
  return [`The user ran: ${text}`, output, `(${ending}${written})`].filter(Boolean).join('\n');
}
