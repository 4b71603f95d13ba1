import { availableParallelism, cpus, loadavg } from 'node:os';
import { print, table, warn } from '../../main/cli/output.ts';
import { messageOf } from '../../shared/problems/problem.ts';
import { PROVENANCE_BENCHMARKS } from '../provenance/bench.ts';
import { type Benchmark, type Result, runBenchmark } from './benchmark.ts';
import { chat } from './chat.ts';
import { compute } from './compute.ts';
import { gateway } from './gateway.ts';
import { history } from './history.ts';
import { browser } from './browser.ts';
import { investigation } from './investigation.ts';
import { idleMemory, startUp, version } from './launch.ts';
import { literature } from './literature.ts';
import { notebook } from './notebook.ts';
import { pageLoad } from './page-load.ts';
import { review } from './review.ts';
import { screens } from './screens.ts';
import { study } from './study.ts';
import { largeTable } from './table.ts';
import { terminal } from './terminal.ts';
import { turn } from './turn.ts';

const BENCHMARKS: readonly Benchmark[] = [
  startUp,
  pageLoad,
  idleMemory,
  version,
  turn,
  chat,
  history,
  gateway,
  ...PROVENANCE_BENCHMARKS,
  terminal,
  screens,
  largeTable,
  notebook,
  literature,
  investigation,
  browser,
  review,
  study,
  compute,
];

function row({ what, value, unit, atMost, detail = '' }: Result): string[] {
  const figure = (number: number) => `${number.toFixed(unit === '×' ? 2 : 0)} ${unit}`;
  if (atMost === undefined) return [what, figure(value), '', '', detail];
  return [what, figure(value), `≤ ${figure(atMost)}`, value <= atMost ? 'met' : 'missed', detail];
}

const known = BENCHMARKS.map(({ name }) => name);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  warn(`there is no benchmark called ${unknown}. Choose from ${known.join(', ')}.`);
  process.exit(1);
}

print(`${availableParallelism()} cores, ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`);
const rows = [['Benchmark', 'Median', 'Target', '', '']];
for (const benchmark of BENCHMARKS.filter(({ name }) => wanted.includes(name))) {
  warn(`measuring ${benchmark.name}`);
  try {
    rows.push(...(await runBenchmark(benchmark)).map(row));
  } catch (error) {
    warn(`${benchmark.name} failed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
print(table(rows));
