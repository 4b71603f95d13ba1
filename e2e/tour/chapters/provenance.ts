import { record, shell } from '../../provenance/support.ts';
import { recordEnzyme, REPORT } from '../../review/enzyme.ts';
import { PaperProject } from '../../review/paper-project.ts';
import { FIGURE, RAW, rates, recordPipeline } from '../../ui/provenance-support.ts';
import { chapter } from '../chapter.ts';
import type { Stage } from '../stage.ts';

/** A script, what it reads, and what it writes. */
const ANALYSIS = [
  ['tidy.py', 'plates.csv', 'tidy.csv'],
  ['fit.py', 'tidy.csv', 'fit.json'],
  ['summary.py', 'fit.json', 'summary.md'],
];

let edits = 0;

async function inspect(stage: Stage, path: string, action?: string): Promise<void> {
  await stage.view('file', { path, madeByOpen: true });
  await stage.sees('Export evidence');
  if (action) await stage.press(action);
}

async function outdate(stage: Stage, action?: string): Promise<void> {
  stage.sandbox.write({ [RAW]: rates(90 + (edits += 1)) });
  await inspect(stage, FIGURE);
  await stage.sees('because of changes');
  if (action) await stage.press(action);
}

export const provenance = chapter({
  name: 'provenance',
  needs: ['python', 'strace', 'bubblewrap'],
  async prepare(stage) {
    const { sandbox } = stage;
    await recordPipeline(sandbox);
    await recordEnzyme(sandbox);
    sandbox.write({
      'report.md': REPORT.replace('110.7 in', '110.9 in'),
      'draw.py': "import random\nopen('draws.csv', 'w').write(f'seed,none\\ndraw,{random.random()}\\n')\n",
    });
    await record(sandbox, ['python3', 'draw.py']);
    await shell(sandbox, 'sort -t, -k2 -n clean.csv > ranked.csv');
    await stage.openProject('Puromycin');
  },
  scenes: {
    'reproduce-plan': (stage) => inspect(stage, FIGURE, 'Reproduce').then(() => stage.sees('Run 2 steps')),
    async 'reproduce-identical'(stage) {
      await inspect(stage, 'rates.svg', 'Reproduce');
      await stage.press('Run 1 step');
      await stage.sees('Reproduced exactly');
    },
    async 'reproduce-different'(stage) {
      await inspect(stage, 'draws.csv', 'Reproduce');
      await stage.press('Run 1 step');
      await stage.sees('It came out differently');
    },
    'export-evidence': (stage) =>
      inspect(stage, FIGURE, 'Export evidence').then(() => stage.sees('What leaves')),
    'inspector-out-of-date': (stage) => outdate(stage),
    async lineage(stage) {
      using project = new PaperProject(stage.sandbox.project, stage.sandbox.stateDir);
      const files = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]));
      for (const [script, input, ...outputs] of ANALYSIS) {
        await project.run({
          command: `python3 ${script}`,
          reads: files([script, input]),
          writes: files(outputs),
        });
      }
      stage.sandbox.write({ 'fit.py': 'degree = 2' });
      await stage.view('lineage', { path: 'fit.json' });
      await stage.sees('Changed since');
    },
    'rebuild-plan': (stage) => outdate(stage, 'Rebuild').then(() => stage.sees('Run 2 steps')),
    async rebuild(stage) {
      await outdate(stage, 'Rebuild');
      await stage.press('Run 2 steps');
      await stage.sees('Finished.');
    },
    async history(stage) {
      stage.sandbox.write({ [RAW]: rates(88) });
      await stage.view('history', { path: RAW });
      await stage.sees('Version 1');
    },
    async runs(stage) {
      await stage.view('runs');
      await stage.press(/means\.py/);
      await stage.sees('What it printed');
    },
    async records(stage) {
      await stage.view('records');
      await stage.press('Verify');
      await stage.sees('The records are whole.');
    },
    'records-export': (stage) =>
      stage
        .view('records')
        .then(() => stage.press('Export…'))
        .then(() => stage.sees('What leaves')),
    'review-dismiss': (stage) =>
      stage.view('review', { path: 'report.md' }).then(() => stage.press('Dismiss…')),
    'records-prune': (stage) => stage.view('records').then(() => stage.press('Free space…')),
    review: (stage) => stage.view('review', { path: 'report.md' }).then(() => stage.sees('Dismiss…')),
    'review-source': (stage) =>
      stage.view('review', { path: 'report.md' }).then(() => stage.press('141.6: Traced')),
  },
});
