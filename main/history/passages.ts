import { hash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';
import { Id } from '../../shared/domain/common.ts';
import type { PassageKind } from '../../shared/domain/conversation-search.ts';
import { explainReadError, isMissing } from '../platform/file-errors.ts';
import { parseJson } from '../store/json.ts';

const NEWLINE = 0x0a;
const STRETCH_BYTES = 32 * 1024;

const Stamped = z.object({ turn: Id, time: z.string() });

/** The little of a transcript's events that is searched. Checking the rest would take most of the time. */
const Spoken = z.discriminatedUnion('type', [
  Stamped.extend({
    type: z.literal('turn_started'),
    text: z.string(),
    agent: z.string().optional(),
    shell: z.boolean().optional(),
    from: z.object({}).optional(),
  }),
  Stamped.extend({ type: z.literal('text'), channel: z.string(), delta: z.string() }),
  Stamped.extend({
    type: z.literal('tool'),
    call: z.object({ id: z.string(), command: z.string().optional() }),
  }),
]);
type Spoken = z.infer<typeof Spoken>;

export interface Passage {
  turnId: string | null;
  kind: PassageKind;
  time: string;
  text: string;
  agent?: string;
}

/** The start of a turn in a transcript. The hash of its first line shows whether it is still there. */
export interface Bookmark {
  offset: number;
  hash: string;
}

export const BEGINNING: Bookmark = { offset: 0, hash: '' };

export interface SpokenTurn extends Bookmark {
  passages: Passage[];
}

export interface Stretch {
  turns: SpokenTurn[];
  /** Where to go on. At the end that is the last turn, which may yet grow. */
  next: Bookmark;
  isLast: boolean;
}

/** Some whole turns from a bookmark on. Undefined if the transcript was rewritten, and the bookmark is void. */
export function readStretch(file: string, from: Bookmark): Stretch | undefined {
  for (let length = STRETCH_BYTES; ; length *= 4) {
    const bytes = readBytes(file, from.offset, length);
    const isLast = bytes.length < length;
    const turns = turnsIn(bytes, from.offset);
    if (!isLast && turns.length < 2) continue;
    if (from.offset > 0 && turns[0]?.hash !== from.hash) return undefined;
    const { offset, hash } = turns.at(-1) ?? from;
    return { turns: isLast ? turns : turns.slice(0, -1), next: { offset, hash }, isLast };
  }
}

function turnsIn(bytes: Buffer, base: number): SpokenTurn[] {
  const turns: (Bookmark & { events: Spoken[] })[] = [];
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
    const line = bytes.toString('utf8', start, end);
    const event = Spoken.safeParse(parseJson(line)).data;
    if (event?.type === 'turn_started') {
      turns.push({ offset: base + start, hash: hash('sha1', line), events: [] });
    }
    if (event) turns.at(-1)?.events.push(event);
    start = end + 1;
  }
  return turns.map(({ events, ...bookmark }) => ({ ...bookmark, passages: passagesOf(events) }));
}

function passagesOf([opening, ...events]: Spoken[]): Passage[] {
  if (opening?.type !== 'turn_started') return [];
  const { turn: turnId, time, text, agent, shell, from } = opening;
  if (shell) return [{ turnId, time, kind: 'command', text }];
  let answer = '';
  const commands = new Map<string, string>();
  for (const event of events) {
    if (event.type === 'text' && event.channel === 'answer') answer += event.delta;
    else if (!answer.endsWith('\n')) answer += '\n';
    if (event.type === 'tool' && event.call.command) commands.set(event.call.id, event.call.command);
  }
  const said: [PassageKind, string][] = [
    [from ? 'agent' : 'user', text],
    ['command', [...commands.values()].join('\n')],
    ['agent', answer.trim()],
  ];
  return said.flatMap(([kind, words]) => (words ? { turnId, time, agent, kind, text: words } : []));
}

function readBytes(file: string, offset: number, length: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fstatSync(descriptor).size - offset)));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  } catch (error) {
    if (isMissing(error)) return Buffer.alloc(0);
    throw explainReadError(error, file);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
