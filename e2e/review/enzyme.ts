import { readFileSync } from 'node:fs';
import path from 'node:path';
import { record } from '../provenance/support.ts';
import { REPOSITORY, type Sandbox } from '../support/sandbox.ts';

const SCRIPT = `import csv, json, statistics
rows = list(csv.DictReader(line for line in open('puromycin.csv') if not line.startswith('#')))
rates = {state: [float(row['rate']) for row in rows if row['state'] == state] for state in ('treated', 'untreated')}
results = {state: {'n': len(each), 'mean': statistics.mean(each), 'sd': statistics.stdev(each)} for state, each in rates.items()}
json.dump(results, open('results.json', 'w'), indent=2)
print('gain:', results['treated']['mean'] / results['untreated']['mean'] - 1)
bars = ''.join(f'<rect x="{60 + 140 * n}" y="{160 - each["mean"]}" width="100" height="{each["mean"]}" fill="#47a"/>' for n, each in enumerate(results.values()))
open('rates.svg', 'w').write(f'<svg xmlns="http://www.w3.org/2000/svg" width="360" height="170">{bars}</svg>')
`;

export const REPORT = `# Puromycin and the rate of galactosyltransferase

## 1 Results

Treated cells had a mean rate of 141.6 counts/min² (SD 53.0, $n = 12$), against 110.7 in the 11 untreated
samples of 1974. That is a gain of 27.9 %, which Figure 1 shows.

![The mean rate in treated and in untreated cells.](rates.svg)

| Cells | Mean | SD |
|---|---|---|
| Treated | 141.58 | 52.97 |
| Untreated | 110.73 | 36.53 |
`;

/** Really analyses the example's data, and leaves a true report on it in report.md. */
export async function recordEnzyme(sandbox: Sandbox): Promise<void> {
  const data = readFileSync(path.join(REPOSITORY, 'examples/puromycin/puromycin.csv'));
  sandbox.write({ 'puromycin.csv': data, 'means.py': SCRIPT, 'report.md': REPORT });
  await record(sandbox, ['python3', 'means.py']);
}
