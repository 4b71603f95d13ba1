import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { Attachment } from '../../shared/domain/attachment.ts';
import { commandIn } from '../../shared/domain/message.ts';
import type { Sender } from '../../shared/domain/sender.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { TurnEvent } from '../../shared/domain/session-event.ts';
import type { Turn } from '../../shared/domain/transcript.ts';
import type { AgentCatalogue } from '../agents/catalogue.ts';
import { revisionsOf } from '../agents/outfit.ts';
import { projectVariables } from '../environments/activation.ts';
import { resolveInProject } from '../files/project-file.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { ModelService } from '../models/model-service.ts';
import { maskOf } from '../models/secret-mask.ts';
import type { Environment } from '../platform/environment.ts';
import { prepareProject } from '../projects/project-folder.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import { type Recipient, RunningTurn, type TurnEnding, type TurnServices } from '../turns/running-turn.ts';
import type { RunningTurns } from '../turns/running-turns.ts';
import { type Choices, type Chosen, checkChoices } from './choices.ts';
import type { Manner } from './connections.ts';
import { composePrompt, isAgentsCommand, type Wording } from './prompt.ts';
import type { SessionRecord } from './session-record.ts';
import { ShellTurn } from './shell-turn.ts';
import type { TranscriptFile } from './transcript-file.ts';

export interface Dependencies extends TurnServices {
  projects: ProjectRegistry;
  models: ModelService;
  catalogue: AgentCatalogue;
  running: RunningTurns;
  changes: ChangeFeed;
  environment: Promise<Environment>;
}

export interface Message extends Choices, Manner {
  sessionId: string;
  turnId?: string;
  text: string;
  attachments?: Attachment[];
  shell?: boolean;
  from?: Sender;
}

export interface Runnable {
  run(): Promise<TurnEnding>;
  stop(failure?: unknown): void;
}

/** A turn that has passed its checks. */
interface Prepared {
  chosen?: Chosen;
  planning: boolean;
  opening: Omit<Extract<TurnEvent, { type: 'turn_started' }>, 'type'>;
  begin(id: string, session: SessionRecord, transcript: TranscriptFile): Runnable;
}

/** Checks a message, and gathers what its turn will need: an agent's turn, or a person's own command. */
export class TurnPreparer {
  readonly #dependencies: Dependencies;
  readonly #turnsOf: (sessionId: string) => readonly Turn[];

  constructor(dependencies: Dependencies, turnsOf: (sessionId: string) => readonly Turn[]) {
    this.#dependencies = dependencies;
    this.#turnsOf = turnsOf;
  }

  prepare(message: Message): Promise<Prepared> {
    return message.shell ? this.#prepareCommand(message) : this.#prepareMessage(message);
  }

  async #prepareMessage(message: Message): Promise<Prepared> {
    const { sessionId, text, attachments = [], from } = message;
    const { stateDir, store, models, connections, running } = this.#dependencies;
    const { projectId, record } = store.get(sessionId);
    const chosen = await checkChoices(this.#dependencies, record, message);
    const arrangement = await connections.arrange({ projectId, record: { ...record, ...chosen } }, message);
    const {
      placement: { root, outfit },
      selection: { model },
      planning,
    } = arrangement;
    const providers = await models.view();
    const environment = await projectVariables({ stateDir, root }, await this.#dependencies.environment);
    const { skills, withheldSkills } = outfit;
    const name = commandIn(text) ?? '';
    if (withheldSkills.includes(name)) throw new Problem('skillWithheld', { name });
    for (const attachment of attachments) {
      if (attachment.type === 'file') resolveInProject(root, attachment.path);
      if (attachment.type === 'conversation') store.get(attachment.sessionId);
    }
    return {
      chosen: { ...chosen, model },
      planning,
      opening: {
        text,
        model,
        agent: chosen.agent,
        mode: message.mode ?? chosen.mode ?? undefined,
        attachments: attachments.length > 0 ? attachments : undefined,
        from,
        ...revisionsOf(outfit),
        specialist: chosen.specialist ?? undefined,
      },
      begin: (id, session, transcript) => {
        const turn = new RunningTurn(this.#dependencies, {
          ...arrangement,
          id,
          session,
          transcript,
          providers,
          environment,
          origin: from && running.withId(from.origin)?.asOrigin(),
          compose: (recipient) =>
            this.#compose({ root, sessionId, text, attachments, planning, skills, from }, recipient),
        });
        return { run: () => running.run(turn), stop: (failure) => turn.stop(failure) };
      },
    };
  }

  async #compose(
    message: Omit<Wording, 'goal' | 'background' | 'turnsOf'>,
    recipient: Recipient,
  ): Promise<ContentBlock[]> {
    const { store } = this.#dependencies;
    const { goal, background, isUnbriefed = false } = store.get(message.sessionId).record;
    const isNew = recipient.isNew || isUnbriefed;
    const prompt = await composePrompt(
      { ...message, goal, background, turnsOf: this.#turnsOf },
      { ...recipient, isNew },
    );
    const staysUnbriefed = isNew && isAgentsCommand(message);
    if (staysUnbriefed !== isUnbriefed) store.update(message.sessionId, { isUnbriefed: staysUnbriefed });
    return prompt;
  }

  async #prepareCommand({ sessionId, text: command }: Message): Promise<Prepared> {
    const { stateDir, store, projects, models, changes } = this.#dependencies;
    const { projectId } = store.get(sessionId);
    const root = prepareProject(projects.rootOf(projectId));
    const providers = await models.view();
    const environment = await projectVariables({ stateDir, root }, await this.#dependencies.environment);
    const request = {
      sessionId,
      command,
      stateDir,
      environment,
      root,
      mask: maskOf(providers.secrets()),
      onRunsChanged: (): void => {
        changes.announce('provenance', projectId);
        changes.announce('files', projectId);
      },
    };
    return {
      planning: false,
      opening: { text: command, model: null, shell: true },
      begin: (id, _session, transcript) => new ShellTurn({ ...request, id, transcript }),
    };
  }
}
