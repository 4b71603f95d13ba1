import { readFileSync } from 'node:fs';
import path from 'node:path';
import { FAULTS, generateReport, score } from '../review/generated-reports.ts';
import { PaperProject } from '../review/paper-project.ts';
import { type Bench, type Benchmark, medians, millisecondsOf, type Result } from './benchmark.ts';

const REPORTS = 30;
/** About 15,000 words. */
const LONG_PAPER = 45;

async function timeLongPaper(bench: Bench): Promise<Result> {
  const sandbox = bench.sandbox();
  await sandbox.run(['record', '--', 'true']);
  using project = new PaperProject(sandbox.project, sandbox.stateDir);
  const { file } = await generateReport(project, {
    seed: 1,
    analyses: LONG_PAPER,
    others: 1000 - 3 * LONG_PAPER + LONG_PAPER / 3,
  });
  const review = () => sandbox.json(['review', file, '--offline']);
  const [value] = await medians(5, () => millisecondsOf(review));
  const words = readFileSync(path.join(sandbox.project, file), 'utf8').split(/\s+/).length;
  const { numbers, findings } = await review();
  const detail = `${words} words, ${numbers.length} numbers, ${findings.length} findings`;
  return { what: 'Reviewing 30 pages against 1,000 outputs', value, unit: 'ms', atMost: 2000, detail };
}

async function scoreReports(bench: Bench): Promise<Result[]> {
  const scoreOf = async (seed: number, faults: typeof FAULTS | []) => {
    const sandbox = bench.sandbox();
    using project = new PaperProject(sandbox.project, sandbox.stateDir);
    const { file, planted } = await generateReport(project, {
      seed,
      analyses: FAULTS.length,
      others: 30,
      faults,
    });
    return score(planted, (await project.review(file)).findings);
  };
  const [missed, alarms]: [string[], number[]] = [[], []];
  for (let seed = 101; seed < 101 + REPORTS; seed += 1) {
    missed.push(...(await scoreOf(seed, FAULTS)).missed.map(({ fault }) => fault));
    alarms.push((await scoreOf(seed, [])).falseAlarms.length);
  }
  const planted = REPORTS * FAULTS.length;
  const total = alarms.reduce((sum, count) => sum + count);
  return [
    {
      what: `Faults missed, of ${planted} planted`,
      value: missed.length,
      unit: '',
      atMost: planted * 0.05,
      detail: missed.join(', '),
    },
    {
      what: 'Most false alarms in a clean report',
      value: Math.max(...alarms),
      unit: '',
      atMost: 1,
      detail: `${total} in ${REPORTS} reports`,
    },
  ];
}

export const review: Benchmark = {
  name: 'review',
  run: async (bench) => [await timeLongPaper(bench), ...(await scoreReports(bench))],
};
