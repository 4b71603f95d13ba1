import type { Sandbox } from '../support/sandbox.ts';
import { record, shell } from './support.ts';

export const RAW = 'x,y\n3,6.1\n1,2.0\n2,3.9\n';

/** raw.csv, through a shell pipeline, Python and R, to fit.txt. count.txt stands apart. */
export async function recordPipeline(sandbox: Sandbox): Promise<void> {
  sandbox.write({
    'raw.csv': RAW,
    'notes.txt': 'one\n',
    'scale.py': `import csv, os
os.mkdir("out") if not os.path.isdir("out") else None
rows = [[x, float(y) * 10] for x, y in csv.reader(open("sorted.csv"))]
csv.writer(open("out/scaled.csv", "w")).writerows(rows)
`,
    'fit.R':
      'd <- read.csv("out/scaled.csv", header = FALSE)\nwriteLines(format(coef(lm(V2 ~ V1, d))[[2]]), "fit.txt")\n',
  });
  await shell(sandbox, 'tail -n +2 raw.csv | sort > sorted.csv');
  await record(sandbox, ['python3', 'scale.py']);
  await record(sandbox, ['Rscript', 'fit.R']);
  await shell(sandbox, 'wc -l notes.txt > count.txt');
}

/** Runs a command whose exit code is a verdict, and parses what it prints. */
export async function judged(sandbox: Sandbox, ...args: string[]) {
  const { code, stdout, stderr } = await sandbox.run(['--json', ...args]);
  if (!stdout) throw new Error(`benchtop ${args.join(' ')} exited with ${code}: ${stderr}`);
  return { code, stderr, result: JSON.parse(stdout) };
}

export async function stalePaths(sandbox: Sandbox): Promise<string[]> {
  return (await judged(sandbox, 'stale')).result.map(({ path }: { path: string }) => path);
}
