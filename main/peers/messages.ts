import { PLAN_MODE, USUAL_MODE } from '../../shared/domain/agent.ts';
import type { Sender } from '../../shared/domain/sender.ts';
import type { Session } from '../../shared/domain/session.ts';
import type { Turn } from '../../shared/domain/transcript.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { type Choices, type Chosen, checkChoices } from '../sessions/choices.ts';
import { usableSpecialist } from '../specialists/specialist-files.ts';
import type { ToolCaller } from '../turns/tool-caller.ts';

interface Message extends Choices {
  sessionId: string;
  text: string;
  mode?: string;
}

type Recipient = Pick<Chosen, 'agent' | 'specialist'> & { projectId: string };

const CHOICES = ['agent', 'account', 'specialist', 'model', 'effort'] as const;

/** Where a turn stands. `held` waits for a person to send it, and `gone` was dropped from the queue. */
export type Progress = { state: 'queued' | 'held' | 'gone' | 'working' | 'ended'; turn?: Turn };

export function sessionInProject({ sessions }: Services, projectId: string, id: string): Session {
  const session = sessions.get(id);
  if (session.projectId !== projectId) throw new Problem('peerElsewhere', { id });
  return session;
}

function peerOf({ sessions }: Services, { turn: { request } }: ToolCaller, id: string): Session {
  if (id === request.session.id) throw new Problem('peerIsSelf');
  return sessions.get(id);
}

export function senderOf({ turn: { request } }: ToolCaller): Sender {
  const { id, session, placement, transcript } = request;
  const before = transcript.startOf(id)?.from;
  return {
    sessionId: session.id,
    title: session.title,
    name: placement.outfit.specialist?.name ?? placement.agent.name,
    origin: before?.origin ?? id,
    hops: (before?.hops ?? 0) + 1,
  };
}

/** Throws unless the caller may have a session with these choices act for it. */
export async function clearMessage(
  services: Services,
  caller: ToolCaller,
  recipient: Recipient,
  text: string,
): Promise<Sender> {
  const from = senderOf(caller);
  services.traffic.admit(from);
  const gain = gainFrom(services, caller, recipient);
  if (gain && !(await caller.allows(`Send this to ${gain}:\n\n${text}`))) throw new Problem('peerDenied');
  return from;
}

/** Names the recipient, if it could do what the sender may not. */
function gainFrom(
  { catalogue, projects, stateDir }: Services,
  { turn }: ToolCaller,
  recipient: Recipient,
): string | undefined {
  const { planning, unattended, placement } = turn.request;
  if (recipient.projectId !== placement.projectId) {
    return `an agent in another project, ${projects.pathOf(recipient.projectId)}`;
  }
  const { name, commandHook, gaps } = catalogue.named(recipient.agent);
  const neverAsks = gaps.includes('agentAsksNoApproval') && !planning && !unattended;
  if (neverAsks || commandHook === 'stream') return `${name}, which may act without asking`;

  const theirs = recipient.specialist ? usableSpecialist(stateDir, recipient.specialist) : undefined;
  const wider = (['skills', 'connectors'] as const).filter((kind) => {
    const own = placement.outfit.specialist?.[kind];
    return own && !theirs?.[kind]?.every((other) => own.includes(other));
  });
  return wider.length > 0
    ? `${theirs?.name ?? name}, which may have ${wider.join(' and ')} that this Specialist does not`
    : undefined;
}

/** The recipient works within the sender's limits, so that nothing is gained by asking another agent. */
export function deliver(
  { queue, store }: Services,
  { turn: { request } }: ToolCaller,
  message: Message & { from: Sender },
): Promise<{ turnId: string; queued: boolean }> {
  const { planning, unattended, network } = request;
  const mode =
    planning || [message.mode, store.get(message.sessionId).record.mode].includes(PLAN_MODE)
      ? PLAN_MODE
      : USUAL_MODE;
  return queue.add({
    ...message,
    mode,
    unattended,
    network: unattended && network,
    shell: false,
    attachments: [],
  });
}

export async function sendMessage(
  services: Services,
  caller: ToolCaller,
  message: Message,
): Promise<{ turnId: string; queued: boolean }> {
  const { id, projectId } = peerOf(services, caller, message.sessionId);
  const { record } = services.store.get(id);
  const recipient = { ...(await checkChoices(services, record, message)), projectId };
  const isChanged = CHOICES.some((choice) => (recipient[choice] ?? null) !== (record[choice] ?? null));
  if (isChanged && services.turns.transcript(id).turns.length > 0) throw new Problem('peerKeepsChoices');
  return deliver(services, caller, {
    ...message,
    from: await clearMessage(services, caller, recipient, message.text),
  });
}

/** Throws where the two would wait for each other. */
export function beginWait(services: Services, caller: ToolCaller, sessionId: string): Disposable {
  const { title } = peerOf(services, caller, sessionId);
  const wait = services.traffic.beginWait(caller.turn.request.session.id, sessionId);
  if (!wait) throw new Problem('peerDeadlock', { title });
  services.agents.reconsider();
  return wait;
}

/** Without a turn's id, until the session has nothing more to do. */
export async function awaitTurn(
  services: Services,
  caller: ToolCaller,
  { sessionId, turnId, seconds }: { sessionId: string; turnId?: string; seconds: number },
  gone?: AbortSignal,
): Promise<Progress> {
  using _wait = beginWait(services, caller, sessionId);
  using cleanUp = new DisposableStack();
  const patience = new AbortController();
  cleanUp.adopt(
    setTimeout(() => patience.abort(), seconds * 1000),
    clearTimeout,
  );
  const signal = AbortSignal.any([caller.signal, patience.signal, gone ?? caller.signal]);
  for await (const _change of services.changes.follow(signal)) {
    const { state } = progressOf(services, sessionId, turnId);
    if (state !== 'queued' && state !== 'working') break;
  }
  return progressOf(services, sessionId, turnId);
}

function progressOf({ turns, queue }: Services, sessionId: string, turnId: string | undefined): Progress {
  const turn = turns.transcript(sessionId).turns.findLast(({ id }) => id === (turnId ?? id));
  if (turn?.outcome === null) return { state: 'working', turn };
  if (!turnId) return { state: queue.waitingCount(sessionId) > 0 ? 'queued' : 'ended', turn };
  if (turn) return { state: 'ended', turn };
  const waiting = queue.list(sessionId).find((message) => message.turnId === turnId);
  if (!waiting) return { state: 'gone' };
  return { state: waiting.state === 'held' ? 'held' : 'queued' };
}
