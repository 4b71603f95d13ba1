import { PLAN_MODE } from '../../shared/domain/agent.ts';
import { nameOfAttachment } from '../../shared/domain/attachment.ts';
import { answersTo } from '../../shared/domain/question.ts';
import type { ToolCall } from '../../shared/domain/session-event.ts';
import type { Turn, TurnItem } from '../../shared/domain/transcript.ts';
import { describeQuestion } from './question-text.ts';
import { describeRequest, outputOf, problemOf } from './turn-follower.ts';

/** A turn as plain text: the message, one line for each step, and what the agent said. */
export function describeTurn(turn: Turn): string {
  const problem = problemOf(turn);
  return [
    `${turn.shell ? '!' : ''}${turn.text}`.replaceAll(/^/gm, '> '),
    ...(turn.attachments ?? []).map((attachment) => `> + ${nameOfAttachment(attachment)}`),
    ...(turn.from
      ? [turn.from.job ? '> (from Benchtop)' : `> (from ${turn.from.name}, in ${turn.from.sessionId})`]
      : []),
    ...(turn.mode === PLAN_MODE ? ['> (plan only)'] : []),
    '',
    ...turn.items.flatMap(describeItem),
    ...(turn.shell && outputOf(turn) ? [outputOf(turn)] : []),
    ...(problem ? [`! ${problem.message}`] : []),
    ...(turn.outcome ? [] : ['… still working']),
  ].join('\n');
}

function describeItem(item: TurnItem): string[] {
  switch (item.type) {
    case 'answer':
      return [item.text.trim()];
    case 'tool':
      return [`  · ${describeCall(item.call)}`];
    case 'approval':
      return item.outcome
        ? []
        : [`  ? ${item.request.id} waits for approval to ${describeRequest(item.request)}`];
    case 'notice':
      return [`  ! ${item.problem.message}`];
    case 'plan':
      return item.entries.map(({ text, status }) => `  [${status === 'completed' ? 'x' : ' '}] ${text}`);
    case 'subagent':
      return [
        `  ⇢ subagent: ${item.title} (${item.state})`,
        ...item.items.flatMap(describeItem).map((lines) => lines.replaceAll(/^/gm, '    ')),
      ];
    case 'compaction':
      return [`  ~ compaction of the conversation (${item.state})`];
    case 'question':
      return describeAsked(item);
    case 'changes':
      return [`  · also changed, with no run or edit recorded: ${item.paths.join(', ')}`];
    case 'memory':
      return [`  · remembered (${item.layer}): ${item.note}`];
    case 'reasoning':
      return [];
  }
}

function describeAsked({ question, answers }: Extract<TurnItem, { type: 'question' }>): string[] {
  if (answers === undefined) return [`  ? ${question.id} waits for an answer: ${describeQuestion(question)}`];
  if (answers === null) return [`  ? not answered: ${describeQuestion(question)}`];
  return [
    ...(question.message ? [`  ? ${question.message}`] : []),
    ...answersTo(question, answers).map((part) => `  ? ${part.question} → ${part.answer}`),
  ];
}

function describeCall({ kind, title, command, paths, status, exitCode }: ToolCall): string {
  const action = command ? `$ ${command}` : `${kind} ${paths?.join(', ') ?? title}`;
  if (exitCode) return `${action} (exit code ${exitCode})`;
  return status === 'completed' ? action : `${action} (${status})`;
}
