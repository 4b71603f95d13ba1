import { newId } from '../../shared/domain/common.ts';
import type { Attempt, Comparison, Resolution } from '../../shared/domain/comparison.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { removeTree } from '../platform/files.ts';
import { forgetRecords } from '../provenance/store/project-records.ts';
import type { AttemptRecord, ComparisonRecord } from './comparison-store.ts';
import { keepWork, moveSessions } from './keeping.ts';
import { listed, reportOn, transcriptOf, withPair } from './report.ts';
import { launch, launchAll, makeCopies, newComparison, type Wish } from './starting.ts';
import { activityOf } from './summary.ts';

const MAX_SESSIONS = 1000;

interface Choice {
  comparisonId: string;
  attempt: string;
}

export function get(services: Services, id: string): Promise<Comparison> {
  return reportOn(services, services.comparisons.get(id));
}

export async function start(
  services: Services,
  { id = newId('cmp'), ...wish }: Wish & { id?: string },
): Promise<Comparison> {
  const { comparisons } = services;
  await comparisons.inTurn(id, async () => {
    if (comparisons.find(id)) return;
    const record = newComparison(services, id, wish);
    // Written ahead, so that what a crash leaves half copied can be found and discarded.
    comparisons.save(record);
    try {
      await makeCopies(services, record);
    } catch (error) {
      await removeCopies(services, record);
      comparisons.remove(id);
      throw error;
    }
    await launchAll(services, record);
  });
  return get(services, id);
}

export function retry(services: Services, choice: Choice): Promise<void> {
  return services.comparisons.inTurn(choice.comparisonId, () => {
    const record = services.comparisons.get(choice.comparisonId);
    return launch(services, record, idleAttempt(services, record, choice.attempt));
  });
}

export function keep(
  services: Services,
  choice: Choice & { resolutions: Resolution[] },
): Promise<Comparison> {
  const { comparisons, projects, provenance, changes } = services;
  return comparisons.inTurn(choice.comparisonId, async () => {
    const record = comparisons.get(choice.comparisonId);
    if (record.outcome?.kept === choice.attempt) return record.outcome;
    const before = await reportOn(services, record);
    const chosen = idleAttempt(services, record, choice.attempt);
    const { sessionId, copyId, entrant } = chosen;
    const turn = transcriptOf(services, chosen).turns.at(-1);
    if (!sessionId || !copyId || !turn) throw new Problem('attemptNotStarted', { agent: chosen.name });

    const root = projects.rootOf(record.projectId);
    const actor = {
      session: sessionId,
      turn: turn.id,
      agent: turn.agent ?? entrant.agent,
      model: turn.model,
    };
    const kept = await withPair(services, record, chosen, (pair) =>
      keepWork(pair, choice.resolutions, actor),
    );
    await stopAgents(services, copyId);
    await moveSessions(projects.rootOf(copyId), root);

    const settle = (attempt: Attempt): Attempt =>
      attempt.id === chosen.id
        ? { ...attempt, ...listed(kept.changes), projectId: record.projectId, directory: root }
        : {
            ...attempt,
            projectId: null,
            directory: null,
            sessionId: null,
            state: isOver(attempt) ? attempt.state : 'stopped',
          };
    const outcome: Comparison = {
      ...before,
      state: 'kept',
      kept: chosen.id,
      attempts: before.attempts.map(settle),
      notes: [...kept.notes, ...before.notes.filter(({ code }) => code === 'numbersLeftOut')],
    };
    comparisons.save({ ...record, outcome });
    await removeCopies(services, record);
    provenance.announce(root);
    changes.announce('sessions', record.projectId);
    return outcome;
  });
}

/** For one that was kept, this only takes it off the list. */
export function discard(services: Services, id: string): Promise<void> {
  return services.comparisons.inTurn(id, async () => {
    await removeCopies(services, services.comparisons.get(id));
    services.comparisons.remove(id);
    services.changes.announce('sessions');
  });
}

function isOver({ state }: Attempt): boolean {
  return state !== 'working' && state !== 'waiting';
}

function idleAttempt(
  services: Services,
  { attempts, outcome }: ComparisonRecord,
  name: string,
): AttemptRecord {
  if (outcome) {
    throw new Problem('comparisonKept', {
      agent: attempts.find(({ id }) => id === outcome.kept)?.name ?? '',
    });
  }
  const attempt = attempts.find(({ id }) => id === name);
  if (!attempt) throw new Problem('attemptUnknown', { name, known: attempts.map(({ id }) => id).join(', ') });
  if (activityOf(services, attempt)) throw new Problem('attemptBusy', { agent: attempt.name });
  return attempt;
}

/** A person may have begun more sessions in the copy. */
async function stopAgents({ sessions, turns, agents }: Services, copyId: string): Promise<void> {
  for (const { id } of sessions.list({ projectId: copyId, limit: MAX_SESSIONS }).sessions) {
    if (turns.isWorking(id)) await turns.stop(id);
    await agents.release(id);
  }
  await agents.retireAll(({ projectId }) => projectId === copyId);
}

async function removeCopies(services: Services, { id, attempts, folder }: ComparisonRecord): Promise<void> {
  const { projects, comparisons, stateDir } = services;
  for (const { id: attempt, copyId } of attempts) {
    if (copyId && projects.ids().includes(copyId)) {
      await stopAgents(services, copyId);
      forgetRecords({ root: projects.pathOf(copyId), stateDir });
      projects.forget(copyId);
    }
    comparisons.removeBaseline(id, attempt);
  }
  await removeTree(folder);
}
