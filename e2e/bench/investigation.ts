import { ProjectRecords } from '../../main/provenance/store/project-records.ts';
import { ResearchRecords } from '../../main/research/records/research-records.ts';
import { newId } from '../../shared/domain/common.ts';
import { enterRun } from '../support/made-up-runs.ts';
import { Puppet } from '../support/puppet.ts';
import { type Benchmark, median, medians, millisecondsOf } from './benchmark.ts';

const ITERATIONS = 100;
const FINDINGS_IN_EACH = 10;
const RECORDS = 10_000;
const WORDS = 'The difference holds in every colony and in both sexes. '.repeat(15);

export const investigation: Benchmark = {
  name: 'investigation',
  async run(bench) {
    const sandbox = bench.sandbox();
    const { api } = await sandbox.serve();
    const puppet = await Puppet.join(api);
    bench.defer(() => puppet[Symbol.asyncDispose]());
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const project = { root: sandbox.project, stateDir: sandbox.stateDir };
    const reference = { projectId, investigationId: 'inv_bench' };

    const gaps: { ms: number; isFresh: boolean }[] = [];
    const calls: number[] = [];
    let [longestPrompt, answeredAt] = [0, 0];
    const reported = Promise.withResolvers();
    puppet.play = async ({ prompt, call }) => {
      const number = Number(/Carry out iteration (\d+)/.exec(prompt)?.[1] ?? 0);
      if (number > 1) gaps.push({ ms: performance.now() - answeredAt, isFresh: prompt.includes('<plan>') });
      if (prompt.includes('investigation_report')) reported.resolve(undefined);
      if (number === 0) return;
      longestPrompt = Math.max(longestPrompt, prompt.length);
      const { sessionId: session, turnId: turn } = (await api.investigations.get(reference)).currentTurn;
      using records = new ProjectRecords(project);
      await enterRun(records, {
        log: 'difference 1375.354, p 0.00213',
        actor: { session, turn, agent: 'puppet', model: null },
      });
      await call('hypothesis_add', { statement: `Idea ${number}. ${WORDS}` });
      await call('test_record', { name: `Test ${number}`, pValue: 0.00213 });
      for (let index = 0; index < FINDINGS_IN_EACH; index += 1) {
        const finding = {
          title: newId('Finding'),
          evidence: `By 1375.4 g. ${WORDS}`,
          interpretation: WORDS,
          runs: ['last'],
        };
        calls.push(await millisecondsOf(() => call('finding_record', finding)));
      }
      await call('investigation_summarise', { headline: `Step ${number}`, summary: WORDS });
      answeredAt = performance.now();
    };
    await api.investigations.start({
      projectId,
      id: reference.investigationId,
      question: 'Why?',
      agent: 'puppet',
      confirmed: true,
      maxIterations: ITERATIONS,
    });
    await reported.promise;
    const { findings } = await api.investigations.get(reference);
    await api.investigations.cancel(reference);

    using records = new ProjectRecords({ ...project, root: sandbox.folder('many') });
    const claim = {
      kind: 'claim',
      supersedes: null,
      by: { kind: 'person' },
      text: WORDS.slice(0, 200),
      status: 'hypothesis',
    };
    const line = () => ({
      type: 'research' as const,
      stored: [],
      record: { ...claim, id: newId('clm'), revision: newId('rev') },
    });
    records.append(Array.from({ length: RECORDS }, line));
    const [reading] = await medians(5, () => millisecondsOf(() => new ResearchRecords(records).current()));

    const late = (isFresh: boolean) =>
      median(gaps.slice(-30).flatMap((gap) => (gap.isFresh === isFresh ? gap.ms : [])));
    const detail = `${ITERATIONS} iterations, ${findings.length} findings`;
    return [
      { what: 'Added to an iteration', value: late(false), unit: 'ms', atMost: 200, detail },
      {
        what: 'The same with a new context',
        value: late(true),
        unit: 'ms',
        detail: 'with the start of the agent’s process',
      },
      { what: 'Recording a finding', value: median(calls.slice(-100)), unit: 'ms' },
      { what: 'Longest prompt', value: longestPrompt / 1000, unit: 'kB', atMost: 45, detail },
      { what: 'Reading 10,000 research records', value: reading, unit: 'ms', atMost: 1000 },
    ];
  },
};
