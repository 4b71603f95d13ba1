import type { ResearchRecord } from '../../../shared/domain/research.ts';
import type { Run } from '../../../shared/domain/run.ts';
import type { Deviation, Experiment } from '../../../shared/domain/study.ts';
import { firstLookAtData, precedes } from '../records/order.ts';
import { changesBetween, correctionsIn, reasonFor } from './cards.ts';
import type { Holdings } from './holdings.ts';
import { type RunsByCommand, sameCommand } from './runs-by-command.ts';

type Plan = ResearchRecord<'experimentPlan'>;
type Outcome = ResearchRecord<'experimentResult' | 'test'>;

/** Each plan against its runs. The ledger's order decides what was planned, and nobody's word does. */
export function experimentsOf(holdings: Holdings, byCommand: RunsByCommand): Experiment[] {
  const outcomes = Map.groupBy(holdings.all('experimentResult', 'test'), ({ plan }) => plan);
  const claimed = new Set(holdings.all('experimentResult', 'test').map(({ run }) => run));
  return holdings.all('experimentPlan').map((plan) => {
    const own = outcomes.get(plan.id) ?? [];
    // A result that was pointed at a later run does not make the earlier one go away.
    const named = runsAmong(
      holdings,
      own.flatMap((outcome) => holdings.historyOf(outcome)).map(({ run }) => run),
    );
    const commands = [...holdings.historyOf(plan), ...named].flatMap(({ command }) => command ?? []);
    const others = [...named.map(({ id }) => id), ...byCommand.since(plan.createdAt, commands)];
    const unreported = runsAmong(
      holdings,
      others.filter((id) => !claimed.has(id)),
    );
    return experimentOf(holdings, plan, own, { named, unreported });
  });
}

function runsAmong(holdings: Holdings, ids: (string | undefined)[]): Run[] {
  return [...new Set(ids)].flatMap((id) => holdings.run(id) ?? []);
}

function earliest(runs: Run[]): Run | undefined {
  return runs.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt))[0];
}

function experimentOf(
  holdings: Holdings,
  plan: Plan,
  outcomes: Outcome[],
  { named, unreported }: { named: Run[]; unreported: Run[] },
): Experiment {
  const { index } = holdings.project;
  const { id, objective, testOracle, acceptanceThreshold } = plan;
  const history = holdings.historyOf(plan);
  const runs = [...named, ...unreported];
  const firstRun = earliest(runs);
  const looks = runs.map((run) => firstLookAtData(index, run));
  const firstLook = earliest(runsAmong(holdings, [firstRun?.id, ...looks]));
  const lastBefore = (run: Run | undefined): number =>
    history.findLastIndex((revision) => !run || precedes(index, revision, run.id));

  const position = Math.max(0, lastBefore(firstLook));
  const registered = history[position] ?? plan;
  const registration = (): Experiment['registration'] => {
    if (outcomes.length === 0) return 'open';
    if (named.length === 0) return 'no-run';
    if (lastBefore(firstRun) < 0) return 'after-the-fact';
    return lastBefore(firstLook) < 0 ? 'data-seen' : 'preregistered';
  };
  return {
    id,
    objective,
    testOracle,
    acceptanceThreshold,
    registration: registration(),
    registered: { hash: registered.hash, time: registered.time },
    deviations: [
      ...correctionsIn(history.slice(position)).flatMap(([earlier, later]) => amendments(earlier, later)),
      ...named.flatMap((run) => departures(history[lastBefore(run)] ?? registered, run)),
    ],
    results: [
      ...outcomes.map((outcome) => resultOf(outcome, holdings.run(outcome.run))),
      ...unreported.map((run) => resultOf(undefined, run)),
    ],
  };
}

function amendments(earlier: Plan, later: Plan): Deviation[] {
  return changesBetween(earlier, later).map(({ field, before, after }) => ({
    field,
    planned: before,
    actual: after,
    time: later.time,
    run: null,
    reason: reasonFor(earlier, later),
  }));
}

/** Where a run did otherwise than the plan said at the time. */
function departures({ command, inputs }: Plan, run: Run): Deviation[] {
  const by = { time: run.startedAt, run: run.id, reason: null };
  const read = run.inputs.map(({ path }) => path);
  const isRead = (input: string): boolean => read.some((path) => `${path}/`.startsWith(`${input}/`));
  const found: Deviation[] = [];
  if (command && !sameCommand(command, run.command)) {
    found.push({ ...by, field: 'command', planned: command, actual: run.command });
  }
  if (!inputs.every(isRead)) {
    found.push({ ...by, field: 'inputs', planned: inputs.join('\n'), actual: read.join('\n') });
  }
  return found;
}

function resultOf(outcome: Outcome | undefined, run: Run | undefined): Experiment['results'][number] {
  return {
    id: outcome?.id ?? null,
    status: outcome?.kind === 'test' ? `p = ${outcome.pValue}` : (outcome?.status ?? 'unreported'),
    run: run?.id ?? null,
    command: run?.command ?? null,
    exitCode: run?.exitCode ?? null,
    outputs: run?.outputs.map(({ path }) => path) ?? [],
  };
}
