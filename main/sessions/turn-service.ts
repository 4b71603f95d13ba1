import { setTimeout } from 'node:timers/promises';
import { newId } from '../../shared/domain/common.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { agentNamed } from '../acp/agents.ts';
import type { Placement } from '../acp/launcher.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { ModelService } from '../models/model-service.ts';
import type { Environment } from '../platform/environment.ts';
import { prepareProject } from '../projects/project-folder.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import { type Choices, checkChoices } from './choices.ts';
import { RunningTurn, type TurnServices } from './running-turn.ts';
import { transcriptFile } from './session-record.ts';
import type { StoredSession } from './session-store.ts';
import type { ToolCaller } from './tool-caller.ts';
import { TranscriptFile } from './transcript-file.ts';
import type { TurnRecording } from './turn-recording.ts';

const CALLER_ATTEMPTS = 200;
const CALLER_INTERVAL_MS = 50;
const TITLE_LENGTH = 60;

interface Dependencies extends TurnServices {
  projects: ProjectRegistry;
  models: ModelService;
  changes: ChangeFeed;
  environment: Promise<Environment>;
}

export interface Message extends Choices {
  sessionId: string;
  turnId?: string;
  text: string;
  mode?: string;
  unattended: boolean;
}

/** Starts, tracks and stops turns: at most one in each session. */
export class TurnService implements AsyncDisposable {
  readonly #dependencies: Dependencies;
  readonly #running = new Map<string, { turn: RunningTurn; finished: Promise<void> }>();
  /** A transcript stays in memory only while a turn or a client holds it. */
  readonly #transcripts = new Map<string, WeakRef<TranscriptFile>>();
  #isClosing = false;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  get workingCount(): number {
    return this.#running.size;
  }

  isWorking(sessionId: string): boolean {
    return this.#running.has(sessionId);
  }

  transcript(sessionId: string): TranscriptFile {
    const { store, projects, logger } = this.#dependencies;
    const running = this.#running.get(sessionId);
    if (running) return running.turn.request.transcript;
    const file = transcriptFile(projects.rootOf(store.get(sessionId).projectId), sessionId);
    const transcript = this.#transcripts.get(file)?.deref() ?? new TranscriptFile(file, logger);
    this.#transcripts.set(file, new WeakRef(transcript));
    return transcript;
  }

  /** The turn that an agent's hook is reporting on. A token reaches only the turns of its own project. */
  recordingOf(projectId: string, agentSessionId: string): TurnRecording | undefined {
    return this.#running
      .values()
      .find(
        ({ turn }) =>
          turn.agentSessionId === agentSessionId && turn.request.placement.projectId === projectId,
      )?.turn.recording;
  }

  /** The turn that is calling one of our tools. MCP does not say, but the call also shows in the turn's own stream. */
  async callerOf(projectId: string, tool: string): Promise<ToolCaller> {
    // The request can overtake the stream.
    for (let attempt = 0; attempt < CALLER_ATTEMPTS; attempt += 1) {
      const turns = [...this.#running.values()]
        .map(({ turn }) => turn)
        .filter((turn) => turn.request.placement.projectId === projectId);
      const [caller, rival] = turns.length > 1 ? turns.filter((turn) => turn.openCallTo(tool)) : turns;
      if (caller && !rival) return caller.asCallerOf(tool);
      await setTimeout(CALLER_INTERVAL_MS);
    }
    throw new Problem('toolCallerUnknown');
  }

  /** Anything that can be known to fail is refused here, before the message leaves its sender's hands. */
  async send({
    sessionId,
    turnId = newId('trn'),
    text,
    mode,
    unattended,
    ...change
  }: Message): Promise<string> {
    const { store, models, changes } = this.#dependencies;
    if (this.transcript(sessionId).startOf(turnId)) return turnId;
    const choices = await checkChoices(models, store.get(sessionId).record, change);
    const model = await models.resolve(choices.model);
    const [providers, environment] = await Promise.all([models.view(), this.#dependencies.environment]);

    // Nothing is awaited from here on, so two messages cannot both pass these checks.
    const transcript = this.transcript(sessionId);
    if (transcript.startOf(turnId)) return turnId;
    if (this.#isClosing) throw new Problem('connectionLost');
    if (this.isWorking(sessionId)) throw new Problem('sessionBusy');
    const stored = store.get(sessionId);
    const placement = this.#placementOf(stored);
    const { modes } = placement.agent;
    if (mode && !modes.includes(mode)) {
      throw new Problem('agentUnknown', { name: mode, known: modes.join(', ') });
    }

    const { record: session } = store.update(sessionId, {
      model: model.id,
      effort: choices.effort,
      title: stored.record.title || titleOf(text),
      updatedAt: new Date().toISOString(),
      // Written ahead, so that it is already the truth if the host is killed.
      lastError: new Problem('turnInterrupted').report,
    });
    transcript.append(turnId, { type: 'turn_started', text, model: model.id });
    const request = {
      id: turnId,
      text,
      session,
      placement,
      transcript,
      model,
      mode,
      unattended,
      providers,
      environment,
    };
    const turn = new RunningTurn(this.#dependencies, request);
    this.#running.set(sessionId, { turn, finished: this.#see(turn) });
    changes.announce('sessions', stored.projectId);
    return turnId;
  }

  async stop(sessionId: string): Promise<void> {
    const running = this.#running.get(sessionId);
    if (!running) return void this.#dependencies.store.get(sessionId);
    running.turn.stop();
    await running.finished;
  }

  /** Starts the agent while the person types. It never queues, and a failure is left for the message to report. */
  warm(sessionId: string): void {
    const { store, agents, models, logger } = this.#dependencies;
    const session = store.get(sessionId);
    const attach = async (): Promise<void> => {
      await models.resolve(session.record.model);
      const impatience = new AbortController();
      using lease = await agents.acquire(this.#placementOf(session), impatience.signal, () =>
        impatience.abort(),
      );
      await lease.process.attach(sessionId, session.record.agentSessionId);
    };
    attach().catch((error: unknown) => logger.debug({ err: error }, 'an agent was not warmed up'));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isClosing = true;
    const running = [...this.#running.values()];
    for (const { turn } of running) turn.stop(new Problem('turnInterrupted'));
    await Promise.all(running.map(({ finished }) => finished));
  }

  #placementOf({ projectId, record }: StoredSession): Placement {
    const { path, trust } = this.#dependencies.projects.get(projectId);
    return {
      agent: agentNamed(record.agent),
      root: prepareProject(path),
      projectId,
      trusted: trust === 'trusted',
    };
  }

  /** Sees a turn through. The session is idle again before any client hears of the end. */
  async #see(turn: RunningTurn): Promise<void> {
    const { store, changes, logger } = this.#dependencies;
    const { id, session, transcript, placement } = turn.request;
    const ending = await turn.run();
    this.#running.delete(session.id);
    try {
      transcript.end(id, { type: 'turn_ended', ...ending });
      store.update(session.id, { lastError: ending.problem, updatedAt: new Date().toISOString() });
    } catch (error) {
      logger.error({ err: error }, "a turn's outcome could not be saved");
    }
    changes.announce('sessions', placement.projectId ?? undefined);
  }
}

function titleOf(message: string): string {
  const letters = Array.from(
    message
      .trim()
      .slice(0, 4 * TITLE_LENGTH)
      .replaceAll(/\s+/g, ' '),
  );
  return letters.length > TITLE_LENGTH
    ? `${letters.slice(0, TITLE_LENGTH).join('').trimEnd()}…`
    : letters.join('');
}
