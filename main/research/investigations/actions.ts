import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { newId } from '../../../shared/domain/common.ts';
import {
  awaitsConfirmation,
  type Commission,
  type Investigation,
  isOver,
} from '../../../shared/domain/investigation.ts';
import { providerOf } from '../../../shared/domain/model.ts';
import type { Session } from '../../../shared/domain/session.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { usesProviders } from '../../acp/launcher.ts';
import { isTaken } from '../../exchange/free-path.ts';
import { explainChangeError, projectPathOf, writablePlace } from '../../files/places.ts';
import type { Services } from '../../host/services.ts';
import { isWindows } from '../../platform/paths.ts';
import { prepareProject } from '../../projects/project-folder.ts';
import { findSandbox } from '../../sandbox/sandbox.ts';
import { checkChoices, UNCHOSEN } from '../../sessions/choices.ts';
import { localDate } from '../../sessions/session-folder.ts';
import { titleOf } from '../../sessions/title.ts';
import { refuseIfDayIsSpent } from './budgets.ts';
import { locateData } from './data.ts';
import { digestOf } from './digest.ts';
import type { Place } from './docket.ts';
import { Dossier, type Stored } from './dossier.ts';
import { knowledgeOf, withResearch } from './knowledge.ts';
import { followUpBackground } from './prompts.ts';
import { asItStands } from './summaries.ts';

const RESULTS_FOLDER = 'investigations';
const MAX_QUEUED = 100;
const MAX_FEEDBACK = 1000;
const WORDS_IN_A_NAME = 5;

/** Refuses what is known to fail, before anything is written. */
export async function start(
  services: Services,
  { projectId, id = newId('inv'), ...commission }: Commission & { projectId: string; id?: string },
): Promise<Investigation> {
  const dossier = new Dossier(services, { projectId, investigationId: id });
  const data = locateData(dossier.root, commission.data, RESULTS_FOLDER);
  const worker = await chooseWorker(services, commission);
  const existing = dossier.find();
  if (existing) return existing;
  refuseIfDayIsSpent(services, worker);
  if (services.investigations.docket.queue.length >= MAX_QUEUED) {
    throw new Problem('investigationsTooMany', { limit: MAX_QUEUED });
  }
  return enqueue(dossier, {
    ...commission,
    ...worker,
    id,
    data,
    title: titleOf(commission.question),
    folder: makeFolder(prepareProject(dossier.root), commission.question),
    state: 'queued',
    status: '',
    plan: null,
    outline: '',
    dataVersions: [],
    iterations: [],
    feedback: [],
    continuesAt: null,
    spent: null,
    workedMs: 0,
    currentTurn: null,
    isFinishing: false,
    stopReason: null,
    narrative: null,
    report: null,
    pdf: null,
    unresolved: [],
    problem: null,
    createdAt: new Date().toISOString(),
  });
}

/** The model is fixed now, so that a new default cannot move it to another provider's budget. */
async function chooseWorker(
  services: Services,
  commission: Commission,
): Promise<Pick<Stored, 'agent' | 'account' | 'model' | 'provider' | 'notes'>> {
  const { catalogue, models } = services;
  const { agent, account, model } = await checkChoices(services, UNCHOSEN, commission);
  const [descriptor, environment] = [catalogue.named(agent), await services.environment];
  catalogue.programsOf(descriptor, environment);
  const isHooked = descriptor.commandHook !== 'stream';
  const isConfined =
    descriptor.confinesItself || (isHooked && (await findSandbox(environment)) !== undefined);
  const notes: ProblemReport[] = [
    ...(isConfined ? [] : [new Problem('investigationUnconfined').report]),
    ...(isHooked && !isWindows ? [] : [new Problem('commandsUnlimited').report]),
  ];
  if (!usesProviders(agent, account)) {
    return { agent, account, model: model ?? undefined, provider: agent, notes };
  }
  const { id } = await models.resolve(model);
  return { agent, account, model: id, provider: providerOf(id), notes };
}

/** With no spaces, since it is typed into many commands. */
function makeFolder(root: string, question: string): string {
  const words = question.toLowerCase().match(/[\p{L}\p{N}]{2,12}/gu) ?? [];
  const stem = [localDate(new Date()), ...words.slice(0, WORDS_IN_A_NAME)].join('-');
  const parent = writablePlace(root, RESULTS_FOLDER);
  try {
    mkdirSync(parent, { recursive: true });
    let folder = path.join(parent, stem);
    for (let number = 2; isTaken(folder); number += 1) folder = path.join(parent, `${stem}-${number}`);
    mkdirSync(folder);
    return projectPathOf(root, folder);
  } catch (error) {
    throw explainChangeError(error, RESULTS_FOLDER);
  }
}

function enqueue(dossier: Dossier, stored: Stored): Investigation {
  dossier.services.investigations.enqueue(dossier, stored);
  return stored;
}

/** For what only the host that runs it can act on. */
function change(services: Services, place: Place, alter: (stored: Stored) => void): Investigation {
  const dossier = new Dossier(services, place);
  const changed = dossier.update((stored) => {
    const { state, problem } = asItStands(dossier, stored);
    if (problem && state !== stored.state) throw Problem.from(problem);
    alter(stored);
  });
  services.investigations.reconsider();
  return changed;
}

function endPause(stored: Stored): void {
  stored.continuesAt = null;
  if (stored.state === 'awaiting_feedback') {
    stored.state = stored.iterations.length > 0 ? 'running' : 'queued';
  }
}

/** One that has failed keeps the feedback for its retry. */
export function steer(services: Services, { text, ...place }: Place & { text: string }): Investigation {
  return change(services, place, (stored) => {
    if (stored.stopReason) throw new Problem('investigationOver');
    if (stored.feedback.length >= MAX_FEEDBACK) {
      throw new Problem('invalidInput', {
        detail: `an investigation takes ${MAX_FEEDBACK} messages at most`,
      });
    }
    const isRepeat = stored.feedback.some((earlier) => earlier.text === text && !earlier.isHeard);
    const time = new Date().toISOString();
    if (!isRepeat) {
      stored.feedback.push({ text, time, afterIteration: stored.iterations.length, isHeard: false });
    }
    endPause(stored);
  });
}

export function proceed(services: Services, place: Place): Investigation {
  return change(services, place, (stored) => {
    if (stored.state !== 'awaiting_feedback') throw new Problem('investigationNotWaiting', { id: stored.id });
    if (awaitsConfirmation(stored)) stored.confirmed = true;
    endPause(stored);
  });
}

/** One that has failed or was cancelled gets a report of what it has. */
export function finish(services: Services, place: Place): Investigation {
  const dossier = new Dossier(services, place);
  const stored = asItStands(dossier, dossier.read());
  if (stored.state === 'completed') return stored;
  if (stored.iterations.length === 0) throw new Problem('investigationNotBegun');
  stored.isFinishing = true;
  if (stored.state === 'failed') stored.reportsRegardless = true;
  endPause(stored);
  return enqueue(dossier, isOver(stored) ? { ...stored, state: 'queued', problem: null } : stored);
}

export async function cancel(services: Services, place: Place): Promise<Investigation> {
  const dossier = new Dossier(services, place);
  if (isOver(dossier.read())) return dossier.read();
  await services.investigations.withdraw(place);
  return dossier.update((stored) => {
    if (!isOver(stored)) Object.assign(stored, { state: 'cancelled', continuesAt: null, status: '' });
  });
}

export function retry(services: Services, place: Place): Investigation {
  const dossier = new Dossier(services, place);
  const stored = asItStands(dossier, dossier.read());
  if (stored.state !== 'failed' && stored.state !== 'cancelled') {
    throw new Problem('investigationNotFailed', { id: stored.id });
  }
  const last = stored.iterations.at(-1);
  if (last && last.state !== 'done') Object.assign(last, { state: 'stopped', interruptions: 0 });
  return enqueue(dossier, { ...stored, state: 'queued', problem: null, continuesAt: null });
}

export async function followUp(services: Services, place: Place): Promise<Session> {
  const dossier = new Dossier(services, place);
  const stored = dossier.read();
  const { agent, account, model, effort } = stored;
  const knowledge = await withResearch(dossier, (research) => knowledgeOf(research, stored.id));
  const title = titleOf(`Follow-up: ${stored.title}`);
  const session = await services.sessions.create({
    projectId: place.projectId,
    agent,
    account,
    model,
    effort,
    title,
  });
  services.store.update(session.id, { background: followUpBackground(stored, digestOf(stored, knowledge)) });
  return session;
}
