import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SessionEvent, type TurnEvent } from '../../shared/domain/session-event.ts';
import { applyEvents, EMPTY_TRANSCRIPT, type Turn } from '../../shared/domain/transcript.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Logger } from '../host/logger.ts';
import { Pulse } from '../host/pulse.ts';
import { Turnstile } from '../host/turnstile.ts';
import { explainWriteError } from '../platform/file-errors.ts';
import { readLines, setAsideTornLine } from '../store/json-lines.ts';
import { stampOf } from '../store/stamp.ts';

/** Shared by every transcript. When the host is busy, followers wait here and then get larger batches. */
const followers = new Turnstile();

/** The ends of turns that clients have heard, and the disk has refused. Being here keeps a transcript in memory. */
const unwritten = new Map<TranscriptFile, SessionEvent>();

/** A session's events, one to a line. Each is on disk before any client hears of it. */
export class TranscriptFile {
  readonly #file: string;
  readonly #logger: Logger;
  readonly #events: SessionEvent[];
  readonly #pulse = new Pulse();
  #folded = EMPTY_TRANSCRIPT;
  #mayBeTorn: boolean;
  /** The state of the file when it was last read or written here. */
  #stampOfFile: string;
  /** A turn that a sync has brought the start of. It may still be under way on another machine. */
  #unfinished: SessionEvent[] = [];
  #isReplaced = false;

  /** Only open a transcript whose turn, if it has one under way, is not running in this host. */
  constructor(file: string, logger: Logger) {
    this.#file = file;
    this.#logger = logger;
    this.#stampOfFile = stampOf(file);
    const { events, isTorn } = readTranscript(file, logger);
    this.#events = events;
    this.#mayBeTorn = isTorn;
    this.#closeInterruptedTurn();
  }

  get events(): readonly SessionEvent[] {
    return this.#events;
  }

  get turns(): readonly Turn[] {
    this.#folded = applyEvents(this.#folded, this.#events);
    return this.#folded.turns;
  }

  startOf(turn: string): Extract<SessionEvent, { type: 'turn_started' }> | undefined {
    return this.#events.filter((event) => event.type === 'turn_started').find((event) => event.turn === turn);
  }

  /** Takes in the turns that another program has added. False if it did anything else, which ends this object's use. */
  refresh(): boolean {
    const stamp = stampOf(this.#file);
    if (stamp === this.#stampOfFile) return true;
    const { events, isTorn } = readTranscript(this.#file, this.#logger);
    const added = events.splice(this.#events.length);
    // JSON drops the fields that are undefined in memory.
    this.#isReplaced = !isDeepStrictEqual(events, JSON.parse(JSON.stringify(this.#events)));
    if (!this.#isReplaced) {
      this.#stampOfFile = stamp;
      this.#mayBeTorn = isTorn;
      const open = openTurnIn(added);
      this.#unfinished = open ? added.splice(added.indexOf(open)) : [];
      for (const event of added) this.#events.push(event);
    } else unwritten.delete(this);
    this.#pulse.fire();
    return !this.#isReplaced;
  }

  append(turn: string, content: TurnEvent): void {
    if (this.#unfinished.length > 0) {
      for (const event of this.#unfinished.splice(0)) this.#events.push(event);
      this.#closeInterruptedTurn();
    }
    const owed = unwritten.get(this);
    if (owed) this.#write(owed);
    unwritten.delete(this);
    const event = this.#stamp(turn, content);
    this.#write(event);
    this.#publish(event);
  }

  /** Clients must learn that a turn is over even when the disk is full. The next turn or opening closes it on disk. */
  end(turn: string, content: Extract<TurnEvent, { type: 'turn_ended' }>): void {
    try {
      this.append(turn, content);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const problem = content.problem ?? error.report;
      const event = this.#stamp(turn, { ...content, outcome: 'failed', problem });
      unwritten.set(this, event);
      this.#publish(event);
    }
  }

  /** The first batch comes at once, even if it is empty, so that a client knows it has caught up. */
  async *follow(after: number, signal?: AbortSignal): AsyncGenerator<SessionEvent[]> {
    let next = this.#events.findLastIndex(({ seq }) => seq <= after) + 1;
    while (!signal?.aborted) {
      if (this.#isReplaced) throw new Problem('transcriptReplaced');
      const batch = this.#events.slice(next);
      next += batch.length;
      yield batch;
      if (next === this.#events.length && !this.#isReplaced) await this.#pulse.next(signal);
      await followers.pass();
    }
  }

  #stamp(turn: string, content: TurnEvent): SessionEvent {
    return { seq: (this.#events.at(-1)?.seq ?? 0) + 1, time: new Date().toISOString(), turn, ...content };
  }

  #write(event: SessionEvent): void {
    try {
      if (this.#mayBeTorn) setAsideTornLine(this.#file, readLines(this.#file));
      this.#mayBeTorn = true;
      // Syncing every word would slow the stream. A person's message must survive even a power cut.
      const flush = event.type === 'turn_started' || event.type === 'turn_ended';
      appendFileSync(this.#file, `${JSON.stringify(event)}\n`, { flush });
      this.#mayBeTorn = false;
    } catch (error) {
      throw explainWriteError(error, path.dirname(this.#file));
    } finally {
      // Half a line of our own is not another program's change.
      this.#stampOfFile = stampOf(this.#file);
    }
  }

  #publish(event: SessionEvent): void {
    this.#events.push(event);
    this.#pulse.fire();
  }

  #closeInterruptedTurn(): void {
    const open = openTurnIn(this.#events);
    if (!open) return;
    this.end(open.turn, {
      type: 'turn_ended',
      outcome: 'failed',
      problem: new Problem('turnInterrupted').report,
    });
  }
}

export function readTranscript(file: string, logger: Logger): { events: SessionEvent[]; isTorn: boolean } {
  const { lines, torn } = readLines(file);
  const events = lines.flatMap((line, index) => {
    const event = parseEvent(line);
    if (!event) logger.warn({ file, line: index + 1 }, 'skipped a damaged line of a transcript');
    return event ?? [];
  });
  return { events, isTorn: torn.length > 0 };
}

/** The start of the last turn, if that has no end. */
function openTurnIn(events: SessionEvent[]): SessionEvent | undefined {
  const last = events.findLast(({ type }) => type === 'turn_started' || type === 'turn_ended');
  return last?.type === 'turn_started' ? last : undefined;
}

function parseEvent(line: string): SessionEvent | undefined {
  try {
    return SessionEvent.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
