import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { SessionEvent } from '../../shared/domain/session-event.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { explainWriteError } from '../platform/file-errors.ts';
import { replaceFileSync } from '../platform/replace-file.ts';

/** The finished turns, up to and with one. They name the same runs as before, and their cost stays behind. */
export function eventsThrough(events: readonly SessionEvent[], turnId: string | undefined): SessionEvent[] {
  const ended = events.filter(({ type }) => type === 'turn_ended').map(({ turn }) => turn);
  if (turnId !== undefined && !ended.includes(turnId)) {
    throw new Problem(events.some(({ turn }) => turn === turnId) ? 'sessionBusy' : 'turnUnknown');
  }
  const kept = new Set(turnId === undefined ? ended : ended.slice(0, ended.indexOf(turnId) + 1));
  return events
    .filter(({ turn, type }) => kept.has(turn) && type !== 'usage')
    .map((event, index) => ({ ...event, seq: index + 1 }));
}

export function writeTranscript(file: string, events: readonly SessionEvent[]): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    replaceFileSync(file, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  } catch (error) {
    throw explainWriteError(error, path.dirname(file));
  }
}
