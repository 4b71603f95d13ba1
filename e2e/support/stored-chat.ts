import { writeFileSync } from 'node:fs';
import { transcriptFile } from '../../main/sessions/session-record.ts';

function usualAnswer(number: number): string {
  return `Answer ${number} is $x^2$.\n\n- one\n- **two**`;
}

/** Gives a session that has not been opened yet a past, with no agent. */
export function writeTurns(project: string, sessionId: string, turns: number, answer = usualAnswer): void {
  const lines = Array.from({ length: turns }, (_, index) =>
    [
      { type: 'turn_started', text: `Question ${index + 1}`, model: 'lab/m1' },
      { type: 'text', channel: 'answer', delta: answer(index + 1) },
      { type: 'turn_ended', outcome: 'done', problem: null },
    ].map((event) => ({ ...event, turn: `trn_${index}`, time: '2031-04-09T10:00:00.000Z' })),
  )
    .flat()
    .map((event, index) => `${JSON.stringify({ ...event, seq: index + 1 })}\n`);
  writeFileSync(transcriptFile(project, sessionId), lines.join(''));
}
