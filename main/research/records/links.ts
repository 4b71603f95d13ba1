import type { ResearchKind, ResearchRecord } from '../../../shared/domain/research.ts';
import { inWords } from '../../../shared/domain/study-forms.ts';

/** What an id may name: a kind of record, or a run in the ledger. */
export type Target = ResearchKind | 'run';

export interface Link {
  field: string;
  id: string;
  targets: Target[];
}

const DATASETS: Target[] = ['sourceDataset', 'derivedDataset'];

/** For each kind, the fields that hold ids. */
const LINKS: { [Kind in ResearchKind]?: Partial<Record<keyof ResearchRecord<Kind>, Target[]>> } = {
  search: { selected: ['source'], rejected: ['source'] },
  paperCard: { source: ['source'] },
  claim: {
    sources: ['source'],
    experiments: ['experimentPlan', 'experimentResult', 'finding', 'test', 'run'],
  },
  derivedDataset: { parents: DATASETS },
  experimentPlan: { hypothesis: ['hypothesis'], datasets: DATASETS },
  experimentResult: { plan: ['experimentPlan'], run: ['run'] },
  approval: { plan: ['computePlan'] },
  computeResult: { plan: ['computePlan'], run: ['run'] },
  finding: { hypotheses: ['hypothesis'], runs: ['run'], tests: ['test'], quotes: ['source'] },
  test: { run: ['run'], hypothesis: ['hypothesis'], plan: ['experimentPlan'] },
};

type Linking = Record<string, string | (string | { source: string })[] | undefined>;

/** Everything that a record points at. */
export function linksOf(record: Pick<ResearchRecord, 'kind'>): Link[] {
  return Object.entries<Target[]>(LINKS[record.kind] ?? {}).flatMap(([field, targets]) =>
    [(record as Linking)[field] ?? []]
      .flat()
      .map((value) => ({ field, id: typeof value === 'string' ? value : value.source, targets })),
  );
}

/** Such as "paper card". */
export function nameOfKind(kind: Target): string {
  return inWords(kind);
}
