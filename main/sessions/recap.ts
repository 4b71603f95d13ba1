import type { SessionEvent } from '../../shared/domain/session-event.ts';
import { answerOf, applyEvents, EMPTY_TRANSCRIPT } from '../../shared/domain/transcript.ts';

const MAX_RECAP_LENGTH = 40_000;

/** The message for an agent that has lost the conversation, led by what was said in the turns that it answered. */
export function withRecap(events: readonly SessionEvent[], message: string): string {
  const earlier = applyEvents(EMPTY_TRANSCRIPT, events)
    .turns.filter((turn) => answerOf(turn) !== '')
    .map((turn) => `User: ${turn.text}\n\nYou: ${answerOf(turn)}`)
    .join('\n\n');
  if (earlier === '') return message;
  return `<earlier-conversation>\n${earlier.slice(-MAX_RECAP_LENGTH)}\n</earlier-conversation>\n\n${message}`;
}
