import { Turnstile } from '../host/turnstile.ts';
import { newId } from '../../shared/domain/common.ts';
import type { TurnOutcome } from '../../shared/domain/session-event.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { transcriptFile } from './session-record.ts';
import { titleOf } from './title.ts';
import { TranscriptFile } from './transcript-file.ts';
import { type Dependencies, type Message, type Runnable, TurnPreparer } from './turn-preparer.ts';

export interface EndedTurn {
  sessionId: string;
  outcome: TurnOutcome;
  planning: boolean;
}

interface Place extends Omit<EndedTurn, 'outcome'> {
  id: string;
  projectId: string;
  transcript: TranscriptFile;
}

/** Starts, tracks and stops turns: at most one in each session. */
export class TurnService implements AsyncDisposable {
  readonly #dependencies: Dependencies;
  /** A turn's start and end are synced to disk, which blocks. Many may come at once. */
  readonly #syncing = new Turnstile();
  readonly #preparer: TurnPreparer;
  readonly #running = new Map<
    string,
    { turn: Runnable; transcript: TranscriptFile; finished: Promise<void> }
  >();
  readonly #listeners: ((turn: EndedTurn) => void)[] = [];
  /** A transcript stays in memory only while a turn or a client holds it. */
  readonly #transcripts = new Map<string, WeakRef<TranscriptFile>>();
  #isClosing = false;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.#preparer = new TurnPreparer(dependencies, (id) => this.transcript(id).turns);
  }

  get workingCount(): number {
    return this.#running.size + this.#dependencies.running.lingeringCount;
  }

  isWorking(sessionId: string): boolean {
    return this.#running.has(sessionId);
  }

  transcript(sessionId: string): TranscriptFile {
    const { store, projects, logger } = this.#dependencies;
    const running = this.#running.get(sessionId);
    if (running) return running.transcript;
    const file = transcriptFile(projects.rootOf(store.get(sessionId).projectId), sessionId);
    this.refresh(file);
    const transcript = this.#transcripts.get(file)?.deref() ?? new TranscriptFile(file, logger);
    this.#transcripts.set(file, new WeakRef(transcript));
    return transcript;
  }

  /** Lets those who follow a transcript see what another program has done to its file. */
  refresh(file: string): void {
    const transcript = this.#transcripts.get(file)?.deref();
    const isInUse = [...this.#running.values()].some((running) => running.transcript === transcript);
    if (!isInUse && !transcript?.refresh()) this.#transcripts.delete(file);
  }

  /** The listener hears of each turn once its session is idle again. */
  onEnded(listener: (turn: EndedTurn) => void): void {
    this.#listeners.push(listener);
  }

  /** Anything that can be known to fail is refused here, before the message leaves its sender's hands. */
  async send(message: Message, mustWait = (): boolean => false): Promise<string> {
    const { sessionId, turnId = newId('trn') } = message;
    const { store, changes } = this.#dependencies;
    if (this.transcript(sessionId).startOf(turnId)) return turnId;
    const prepared = await this.#preparer.prepare(message);
    await this.#syncing.pass();

    // Nothing is awaited from here on, so two messages cannot both pass these checks.
    const transcript = this.transcript(sessionId);
    if (transcript.startOf(turnId)) return turnId;
    if (this.#isClosing) throw new Problem('connectionLost');
    if (this.isWorking(sessionId) || mustWait()) throw new Problem('sessionBusy');
    const { projectId, record } = store.update(sessionId, {
      ...prepared.chosen,
      title: store.get(sessionId).record.title || titleOf(message.text),
      // An investigation's own turns are reached through its timeline, and would crowd the sidebar.
      archived: message.restraints && true,
      updatedAt: new Date().toISOString(),
      // Written ahead, so that it is already the truth if the host is killed.
      lastError: new Problem('turnInterrupted').report,
    });
    transcript.append(turnId, { type: 'turn_started', ...prepared.opening });
    const turn = prepared.begin(turnId, record, transcript);
    const place = { id: turnId, sessionId, projectId, transcript, planning: prepared.planning };
    this.#running.set(sessionId, { turn, transcript, finished: this.#see(turn, place) });
    changes.announce('sessions', projectId);
    return turnId;
  }

  async stop(sessionId: string): Promise<void> {
    const running = this.#running.get(sessionId);
    if (!running) return void this.#dependencies.store.get(sessionId);
    running.turn.stop();
    await running.finished;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isClosing = true;
    const running = [...this.#running.values()];
    for (const { turn } of running) turn.stop(new Problem('turnInterrupted'));
    await Promise.all(running.map(({ finished }) => finished));
  }

  /** Sees a turn through. The session is idle again before any client hears of the end. */
  async #see(turn: Runnable, { id, sessionId, projectId, transcript, planning }: Place): Promise<void> {
    const { store, changes, logger } = this.#dependencies;
    const ending = await turn.run();
    await this.#syncing.pass();
    this.#running.delete(sessionId);
    let { outcome } = ending;
    try {
      transcript.end(id, { type: 'turn_ended', ...ending });
      store.update(sessionId, { lastError: ending.problem, updatedAt: new Date().toISOString() });
    } catch (error) {
      outcome = 'failed';
      logger.error({ err: error }, "a turn's outcome could not be saved");
    }
    for (const listener of this.#listeners) listener({ sessionId, outcome, planning });
    changes.announce('sessions', projectId);
  }
}
