import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ProjectRecords } from '../../main/provenance/store/project-records.ts';
import { enterRecord } from '../../main/research/studies/entering.ts';
import { setStudy } from '../../main/research/studies/study.ts';
import { newId } from '../../shared/domain/common.ts';
import { enterRun } from './made-up-runs.ts';
import { writeFiles } from './scratch.ts';

export const PERSON = { kind: 'person', name: 'tester' } as const;
export const AGENT = { kind: 'agent', agent: 'opencode' } as const;

export const PROSE = {
  'study/QUESTION.md': '# Question\n\n## Scope\n\nAdult penguins of three islands.\n',
  'study/PLAN.md': '## Success criteria\n\nAn interval for the difference.\n',
  'study/GOVERNANCE.md':
    '## Data class and licences\n\nPublic, CC0.\n\n## Actions needing approval\n\nNone.\n',
  'study/REVIEW.md': '## Critical\n\nNone. The test and its inputs were checked.\n',
};

export const PLAN = { objective: 'Compare masses', testOracle: "Welch's t", acceptanceThreshold: 'p < 0.05' };

export const CLUSTER = {
  backend: 'slurm',
  target: 'cluster',
  command: 'python bootstrap.py',
  timeLimit: '2 h',
  stopCondition: '10,000 resamples',
  outputLocation: 'bootstrap/',
};

/** A study that is filled in through the same code as the command's, with runs that are only entered. */
export class MadeUpStudy implements Disposable {
  readonly records: ProjectRecords;
  ids: Record<string, string> = {};

  constructor(root: string, stateDir: string) {
    this.records = new ProjectRecords({ root, stateDir });
  }

  /** With a threshold that was changed after the run, and a job that waits for approval. */
  async completeWithDeviation(): Promise<void> {
    const { ids } = await this.complete();
    await this.correct(
      'experimentPlan',
      ids.plan,
      { acceptanceThreshold: 'p < 0.1', notes: 'Few birds' },
      AGENT,
    );
    await this.add('computePlan', CLUSTER, AGENT);
  }

  [Symbol.dispose](): void {
    this.records[Symbol.dispose]();
  }

  write(files: Record<string, string>): void {
    writeFiles(this.file(''), files);
  }

  file(name: string): string {
    return path.join(this.records.root, name);
  }

  read(name: string): string {
    return readFileSync(this.file(name), 'utf8');
  }

  async add(kind, fields, by = PERSON): Promise<string> {
    return (await enterRecord(this.records, { kind, fields }, by)).id;
  }

  correct(kind, id, fields, by = PERSON) {
    return enterRecord(this.records, { kind, id, fields }, by);
  }

  /** Enters a record past the rules, as another machine's ledger could hold it. */
  smuggle(kind: string, fields: object, id = newId('rec')): string {
    const record = { id, kind, revision: newId('rev'), supersedes: null, by: PERSON, ...fields };
    this.records.append([{ type: 'research', record, stored: [] }]);
    return id;
  }

  run(sketch: Parameters<typeof enterRun>[1] = {}): Promise<string> {
    this.write({ ...sketch.reads, ...sketch.writes });
    return enterRun(this.records, sketch);
  }

  /** A Standard study that nothing blocks. */
  async complete(): Promise<this> {
    await setStudy(
      this.records,
      { title: 'Penguin mass', question: 'Are Gentoos heavier than Adélies?' },
      PERSON,
    );
    const reads = { 'masses.csv': 'species,mass\n', 'analysis.py': 'print(1)' };
    this.write({ ...PROSE, ...reads });
    const source = await this.add('source', { title: 'A field guide', location: 'doi:10.1000/guide' });
    await this.add('search', {
      query: 'penguin mass',
      database: 'Crossref',
      reason: 'Prior work',
      selected: [source],
    });
    const dataset = await this.add('sourceDataset', { description: 'Masses', location: 'masses.csv' });
    const plan = await this.add('experimentPlan', {
      ...PLAN,
      command: 'python analysis.py',
      datasets: [dataset],
    });
    const run = await this.run({ reads, writes: { 'result.json': '{"p":0.001}' } });
    const result = await this.add('experimentResult', { plan, status: 'passed', run: 'result.json' });
    const claim = await this.add('claim', {
      text: 'Gentoos are heavier',
      status: 'observed',
      sources: [source],
      experiments: [result],
    });
    this.ids = { source, dataset, plan, run, result, claim };
    return this;
  }
}
