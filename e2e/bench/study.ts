import { rmSync } from 'node:fs';
import path from 'node:path';
import { newId } from '../../shared/domain/common.ts';
import { CLUSTER, MadeUpStudy, PERSON, PLAN } from '../support/made-up-study.ts';
import { type Benchmark, medians, millisecondsOf } from './benchmark.ts';

const ROUNDS = 500;

/** Twenty records that name one another, and a run whose output is an artifact. */
async function addRound(study: MadeUpStudy, round: number): Promise<void> {
  const lines = [];
  const add = (kind: string, fields: object): string => {
    const record = {
      id: newId('rec'),
      kind,
      revision: newId('rev'),
      supersedes: null,
      by: PERSON,
      ...fields,
    };
    lines.push({ type: 'research', record, stored: [] });
    return record.id;
  };
  const words = `The mass of colony ${round} differs between the seasons, by more than its standard error. `;
  const command = `python analysis.py ${round}`;
  const sources = [1, 2, 3, 4, 5].map((number) =>
    add('source', { title: words, location: `10.1000/${round}.${number}`, type: 'paper' }),
  );
  add('search', { query: words, database: 'Crossref', reason: words, selected: sources });
  for (const source of sources.slice(0, 2)) {
    add('paperCard', { source, question: words, method: words.repeat(3) });
  }
  const raw = add('sourceDataset', { description: words, location: `https://example.org/${round}` });
  add('derivedDataset', { description: words, parents: [raw], transformation: words, command });
  const plan = add('experimentPlan', { ...PLAN, command, datasets: [raw] });
  const compute = add('computePlan', CLUSTER);
  add('approval', { plan: compute, approvedBy: 'tester', scope: 'Once' });
  study.records.append(lines.splice(0));
  const run = await study.run({
    command,
    reads: { [`data/${round}.csv`]: words },
    writes: { [`results/${round}.json`]: `${round}` },
  });
  add('computeResult', { plan: compute, status: 'completed', run });
  const experiments = [add('experimentResult', { plan, status: 'passed', run })];
  for (const status of ['observed', 'observed', 'derived', 'conflicted', 'hypothesis']) {
    add('claim', { text: words, status, sources: sources.slice(0, 3), experiments });
  }
  study.records.append(lines);
}

export const study: Benchmark = {
  name: 'study',
  async run(bench) {
    const sandbox = bench.sandbox();
    {
      using made = await new MadeUpStudy(sandbox.project, sandbox.stateDir).complete();
      for (let round = 0; round < ROUNDS; round += 1) await addRound(made, round);
    }
    const audit = () => sandbox.json(['study', 'audit']);
    const [warm, cold, handOff] = await medians(
      5,
      () => millisecondsOf(audit),
      () => {
        rmSync(path.join(sandbox.stateDir, 'indexes'), { recursive: true });
        return millisecondsOf(audit);
      },
      () => millisecondsOf(() => sandbox.json(['study', 'handoff'])),
    );
    const detail = `${ROUNDS} runs and artifacts, ${(await audit()).findings.length} findings`;
    return [
      { what: '`study audit` on 10,000 records', value: warm, unit: 'ms', atMost: 2000, detail },
      { what: 'The same, making the index anew', value: cold, unit: 'ms' },
      { what: '`study handoff` on them', value: handOff, unit: 'ms' },
    ];
  },
};
