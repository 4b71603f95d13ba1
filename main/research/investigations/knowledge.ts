import type { Finding, GradedTest, Hypothesis } from '../../../shared/domain/investigation.ts';
import type { ResearchRecord } from '../../../shared/domain/research.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { qValuesOf } from '../records/false-discovery.ts';
import { firstLookAtData, precedes } from '../records/order.ts';
import { ResearchRecords } from '../records/research-records.ts';
import type { Dossier, Stored } from './dossier.ts';
import { runsOf } from './runs.ts';

const LETTERS = { hypothesis: 'H', experimentPlan: 'P', test: 'T', finding: 'F' } as const;

export type LabelledKind = keyof typeof LETTERS;
export type Labelled<Kind extends LabelledKind> = ResearchRecord<Kind> & { label: string };

/** All that one investigation has recorded, as it stands. */
export interface Knowledge {
  hypotheses: Hypothesis[];
  plans: Labelled<'experimentPlan'>[];
  tests: (Labelled<'test'> & { qValue: number })[];
  findings: Finding[];
}

export function withResearch<Result>(
  { services, root }: Dossier,
  work: (research: ResearchRecords) => Result | Promise<Result>,
): Promise<Result> {
  return services.provenance.inFolder(root, (records) => work(new ResearchRecords(records)));
}

export function labelAt(kind: LabelledKind, index: number): string {
  return `${LETTERS[kind]}${index + 1}`;
}

export function labelled<Kind extends LabelledKind>(
  research: ResearchRecords,
  investigation: string,
  kind: Kind,
): Labelled<Kind>[] {
  return research
    .current({ kinds: [kind], investigation })
    .map((record, index) => ({ ...record, label: labelAt(kind, index) }));
}

export function testsOf(
  research: ResearchRecords,
  investigation: string,
): Pick<Knowledge, 'tests' | 'plans'> {
  const tests = labelled(research, investigation, 'test');
  const qValues = qValuesOf(tests.map(({ pValue }) => pValue));
  return {
    plans: labelled(research, investigation, 'experimentPlan'),
    tests: tests.map((test, index) => ({ ...test, qValue: qValues[index] ?? 1 })),
  };
}

export function knowledgeOf(research: ResearchRecords, investigation: string): Knowledge {
  return {
    ...testsOf(research, investigation),
    hypotheses: labelled(research, investigation, 'hypothesis'),
    findings: labelled(research, investigation, 'finding'),
  };
}

/** A plan vouches for one test, the first that names it, and only if it came before any run that read that test's data. */
export function gradeTests(
  { project: { index } }: ResearchRecords,
  { data, iterations }: Pick<Stored, 'data' | 'iterations'>,
  { tests, plans }: Pick<Knowledge, 'tests' | 'plans'>,
): GradedTest[] {
  let first: Run | undefined;
  // The values were typed into it, or its reads could not be observed. Any earlier command may then have looked.
  const firstLookFor = (run: Run): string =>
    data.length > 0 && !run.inputs.some(({ role }) => role === 'data')
      ? ((first ??= runsOf(index, iterations)[0]) ?? run).id
      : firstLookAtData(index, run);
  const unused = new Map(plans.map((plan) => [plan.id, plan]));
  return tests.map((test) => {
    const plan = unused.get(test.plan ?? '');
    unused.delete(test.plan ?? '');
    const run = plan && index.run(test.run);
    if (!plan || !run || !precedes(index, plan, firstLookFor(run))) {
      return { ...test, standing: 'exploratory' };
    }
    return {
      ...test,
      standing: 'confirmatory',
      planned: { test: plan.testOracle, threshold: plan.acceptanceThreshold },
    };
  });
}

export function isOpen({ status }: Hypothesis): boolean {
  return status === 'pending' || status === 'testing';
}

export function unmetPlans({ plans, tests }: Knowledge): Knowledge['plans'] {
  const met = new Set(tests.map(({ plan }) => plan));
  return plans.filter(({ id }) => !met.has(id));
}
