import { DEFAULT_ACCOUNT } from '../../shared/domain/agent.ts';
import type { Attempt, Comparison, CopyChange } from '../../shared/domain/comparison.ts';
import { answerOf, applyEvents, EMPTY_TRANSCRIPT, type Transcript } from '../../shared/domain/transcript.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { findChanges, type Pair } from './changes.ts';
import type { AttemptRecord, ComparisonRecord } from './comparison-store.ts';
import { type Quantity, tabulateNumbers } from './numbers/align.ts';
import { numbersInAnswer } from './numbers/in-answer.ts';
import { numbersInFiles } from './numbers/in-files.ts';
import { activityOf, summaryOf } from './summary.ts';

const CHANGES_LISTED = 1000;

export async function reportOn(services: Services, record: ComparisonRecord): Promise<Comparison> {
  if (record.outcome) return record.outcome;
  const summary = summaryOf(services, record);
  const columns = await Promise.all(record.attempts.map((attempt) => columnOf(services, record, attempt)));
  const { numbers, notes } = tabulateNumbers(columns.map((column) => column.numbers));
  return {
    ...summary,
    attempts: columns.map(({ attempt }) => attempt),
    numbers,
    notes: [...record.notes, ...notes],
  };
}

export function withPair<Result>(
  { provenance, comparisons }: Services,
  { id, projectId, folder }: ComparisonRecord,
  attempt: AttemptRecord,
  work: (pair: Pair) => Promise<Result>,
): Promise<Result> {
  const { copyId } = attempt;
  if (!copyId) throw new Problem('comparisonInterrupted');
  const baseline = comparisons.baseline(id, attempt.id);
  return provenance.inProject(projectId, (project) =>
    provenance.inProject(copyId, (copy) => work({ project, copy, baseline, folder })),
  );
}

export function transcriptOf(
  { sessions, turns }: Services,
  { copyId, sessionId }: AttemptRecord,
): Transcript {
  if (!copyId || !sessionId) return EMPTY_TRANSCRIPT;
  // A copy's sessions are indexed only on request, and the index may have been deleted.
  sessions.list({ projectId: copyId, limit: 1 });
  return applyEvents(EMPTY_TRANSCRIPT, turns.transcript(sessionId).events);
}

export function listed(changes: CopyChange[]): Pick<Attempt, 'changes' | 'changeCount'> {
  return {
    changes: changes.filter(({ clash }, index) => clash || index < CHANGES_LISTED),
    changeCount: changes.length,
  };
}

/** Whatever is wrong with one copy shows in its own column. */
async function columnOf(
  services: Services,
  record: ComparisonRecord,
  stored: AttemptRecord,
): Promise<{ attempt: Attempt; numbers: Quantity[] }> {
  const { id, name, entrant, sessionId, copyId, problem } = stored;
  let attempt: Attempt = {
    id,
    name,
    sessionId,
    problem,
    agent: entrant.agent,
    account: entrant.account ?? DEFAULT_ACCOUNT,
    model: entrant.model ?? null,
    projectId: copyId,
    directory: null,
    state: 'failed',
    notices: [],
    answer: '',
    cost: null,
    durationMs: 0,
    runs: [],
    ...listed([]),
  };
  if (!sessionId && !problem && services.comparisons.isBusy(record.id)) {
    return { attempt: { ...attempt, state: 'working' }, numbers: [] };
  }
  try {
    if (!sessionId && !problem) throw new Problem('comparisonInterrupted');
    attempt = { ...attempt, ...progressOf(services, stored) };
    return await withPair(services, record, stored, async (pair) => {
      const { changes } = await findChanges(pair);
      const written = changes.filter(({ kind }) => kind !== 'deleted').map(({ path }) => path);
      return {
        attempt: { ...attempt, directory: pair.copy.root, ...listed(changes) },
        numbers: [...numbersInAnswer(attempt.answer), ...numbersInFiles(pair.copy, written)],
      };
    });
  } catch (error) {
    const state = activityOf(services, stored) ?? 'failed';
    return { attempt: { ...attempt, state, problem: reportOf(error) }, numbers: [] };
  }
}

function progressOf(services: Services, stored: AttemptRecord): Partial<Attempt> {
  const { turns, usage } = transcriptOf(services, stored);
  const last = turns.at(-1);
  if (!last) return {};
  const notices = last.items.flatMap((item) => (item.type === 'notice' ? [item.problem] : []));
  const spans = turns.map(
    ({ startedAt, endedAt }) => (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt),
  );
  return {
    model: last.model,
    state: activityOf(services, stored) ?? last.outcome ?? 'working',
    problem: stored.problem ?? last.problem,
    notices: [...new Map(notices.map((notice) => [notice.code, notice])).values()],
    // Some agents say a model's error as if it were their answer.
    answer: last.outcome === 'failed' ? '' : answerOf(last),
    cost: usage?.cost ?? null,
    durationMs: spans.reduce((sum, span) => sum + span, 0),
    runs: turns.flatMap(({ runs }) => runs.map((run) => run.id)),
  };
}
