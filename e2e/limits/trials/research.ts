import { rmSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { ComparisonStore } from '../../../main/comparisons/comparison-store.ts';
import { planCopy } from '../../../main/comparisons/copy-plan.ts';
import { tabulateNumbers } from '../../../main/comparisons/numbers/align.ts';
import { numbersInFiles } from '../../../main/comparisons/numbers/in-files.ts';
import { survey } from '../../../main/comparisons/survey.ts';
import { armsOf } from '../../../main/compute/grid.ts';
import { packParcel } from '../../../main/compute/parcel.ts';
import { Parsed } from '../../../main/manuscripts/markdown/parsing.ts';
import { writeReport } from '../../../main/manuscripts/report.ts';
import { runTex } from '../../../main/manuscripts/tex/engine.ts';
import { STOP_SIGNALS } from '../../../main/platform/processes.ts';
import { Docket } from '../../../main/research/investigations/docket.ts';
import { projectOrigins } from '../../../main/review/numbers/origins.ts';
import { Scope } from '../../../main/runs/scope.ts';
import { LoopContract } from '../../../shared/domain/loop.ts';
import { openProject } from '../../review/support.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { emptyFiles, folderWith, sparse } from '../files.ts';
import type { Host } from '../host.ts';
import { cut, edge, heavy, keeps, letters, refused, repeat, times, type Trials } from '../trial.ts';

const PUPPETS = [{ agent: 'puppet' }, { agent: 'puppet' }];

/** In TeX's place, a program that has written so much, and goes on. */
async function flood(name: string, size: number) {
  const scratch = folderWith({ [name]: sparse(size) });
  const job = { root: scratch, main: 'a.tex', scratch, environment: {}, timeoutSeconds: 60 };
  // It listens for these, and this process must still end on them.
  const before = new Set(STOP_SIGNALS.flatMap((signal) => process.listeners(signal)));
  onTestFinished(() => {
    for (const signal of STOP_SIGNALS) {
      for (const added of new Set(process.listeners(signal)).difference(before)) process.off(signal, added);
    }
  });
  const { stopped } = await runTex(job as never, process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  throw stopped;
}

async function failReview(file: string, content) {
  const project = openProject();
  project.write({ [file]: content });
  throw new Error(JSON.stringify((await project.review(file)).findings.map(({ message }) => message)));
}

async function isTooDeep(files: Record<string, string>): Promise<boolean> {
  const project = openProject();
  project.write(files);
  return JSON.stringify(await project.review('a.tex')).includes('nested too deeply');
}

async function isUnsearched(writes: Record<string, string>): Promise<boolean> {
  const project = openProject();
  await project.run({ writes });
  return (await projectOrigins(project.records, [])).leftOut > 0;
}

function lastTreatment(sizes: number[]) {
  const files = new Map(sizes.map((size, at) => [`${at}`, { size }]));
  const policy = { maxStoredBytes: 0, restricted: [] };
  return [...planCopy(files, { policy, canClone: false, isConfined: true }).values()].at(-1);
}

/** Equal parts, of which the last takes the remainder. */
function split(total: number, parts: number): number[] {
  return times(parts, (at) => Math.floor(total / parts) + (at === parts - 1 ? total % parts : 0));
}

function numbersIn(files: Record<string, string>): number {
  const project = openProject();
  project.write(files);
  return numbersInFiles(project.records, Object.keys(files)).length;
}

const investigate = async (host: Host, terms: object) =>
  host.api.investigations.start({
    ...(await host.project({ 'a.csv': 'a\n1\n' })),
    question: 'Why?',
    data: ['a.csv'],
    agent: 'puppet',
    ...terms,
  });

const gate = (at: number) => ({ name: `g${at}`, check: 'reported', target: 'It holds' });

export const research: Trials = {
  Manuscripts: {
    'A Markdown manuscript': heavy(
      refused('is larger than', async (size, host) => {
        const { root } = await host.project({ 'a.md': letters(size) });
        const { stdout, stderr } = await host.sandbox.run(['compile', 'a.md'], { cwd: root });
        throw new Error(stdout + stderr);
      }),
    ),
    'Levels of quotations or lists in it': edge(
      'manuscriptTooDeep',
      (depth) => new Parsed(`${'>'.repeat(depth)} a`),
    ),
    'A PDF that TeX writes': refused('compileFlooded', (size) => flood('a.pdf', size)),
    'Any other file that TeX writes': refused('compileFlooded', (size) => flood('a.log', size)),
    'Errors and warnings listed': cut((count) => {
      const found = times(
        count,
        (at) => ({ path: 'a.tex', line: at + 1, severity: 'error', message: 'Oh' }) as const,
      );
      return writeReport('a.tex', found, undefined).includes('not listed');
    }),
  },
  Reviewing: {
    'A source file': refused('is larger than', (size) => failReview('a.md', sparse(size, letters(5000)))),
    'A notebook': refused('is larger than', (size) =>
      failReview('a.ipynb', sparse(size, '{"cells":'.padEnd(5000))),
    ),
    'A script': refused('is larger than', (size) => failReview('a.py', '#'.repeat(size))),
    'Levels of brackets, macros and included files': cut((depth) =>
      isTooDeep({ 'a.tex': `${'{'.repeat(depth)}a${'}'.repeat(depth)}` }),
    ),
    'Inclusions of files': cut((count) => isTooDeep({ 'a.tex': '\\input{b}'.repeat(count), 'b.tex': 'b' })),
    'Numbers in a document': heavy(
      refused('Only the first', (count) => failReview('a.md', 'It was 1.25.\n\n'.repeat(count))),
    ),
    'An output that is searched for numbers': cut((size) => isUnsearched({ 'a.txt': ' '.repeat(size) })),
    'Values found before the next output': heavy(
      cut((count) => isUnsearched({ 'a.txt': '7 '.repeat(count), 'b.txt': ' '.repeat(3 * count) })),
    ),
  },
  Comparing: {
    Agents: edge('two or three', async (count, { api }) => {
      const started = api.comparisons.start({
        projectId: 'none',
        text: 'Go',
        agents: times(count, () => PUPPETS[0]),
      });
      await started.catch((error) => error.data.code === 'projectUnknown' || Promise.reject(error));
    }),
    'Comparisons with copies at a time': refused('tooManyComparisons', async (count, host) => {
      const { projectId } = await host.project();
      const store = new ComparisonStore({
        stateDir: host.sandbox.stateDir,
        changes: { announce: () => undefined },
      } as never);
      const open = {
        projectId,
        text: 'Go',
        createdAt: new Date().toISOString(),
        unattended: false,
        network: false,
        folder: '',
        attempts: [],
        notes: [],
        outcome: null,
      };
      onTestFinished(() => repeat(count - 1, (at) => store.remove(`cmp_${at}`)));
      await repeat(count - 1, (at) => store.save({ ...open, id: `cmp_${at}` }));
      await host.api.comparisons.start({ projectId, text: 'Go', agents: PUPPETS });
    }),
    'Files and folders in the project': heavy(
      refused('tooManyFilesToCopy', (count) =>
        survey(new Scope({ root: folderWith(emptyFiles(count)), stateDir: scratchFolder() })),
      ),
    ),
    'A file that each agent gets its own copy of': cut((size) => lastTreatment([size]) !== 'own'),
    'All such files': cut((size) => lastTreatment(split(size, 32)) !== 'own'),
    'The shared snapshot': cut((size) => lastTreatment(split(size, 2)) === 'lent'),
    'Files whose numbers are compared': keeps((count) =>
      numbersIn(Object.fromEntries(times(count, (at) => [`${at}.json`, '1']))),
    ),
    'One such file': cut((size) => numbersIn({ 'a.json': '1'.padEnd(size) }) === 0),
    'Numbers in one such file': cut(
      (count) => numbersIn({ 'a.json': JSON.stringify(times(count, Number)) }) === 0,
    ),
    'Rows of numbers': cut((count) => {
      const column = times(count, (at) => ({ name: `n${at}`, text: '1', file: null }));
      return tabulateNumbers([column]).notes.length > 0;
    }),
  },
  Investigations: {
    Iterations: refused('maxIterations', (maxIterations, host) => investigate(host, { maxIterations })),
    'Data files and folders': refused('data', (count, host) =>
      investigate(host, { data: times(count, String) }),
    ),
    'Characters in the question': refused('question', (length, host) =>
      investigate(host, { question: letters(length) }),
    ),
    'Investigations in the queue': refused('investigationsTooMany', async (count, host) => {
      const docket = new Docket(host.sandbox.stateDir);
      onTestFinished(() => rmSync(path.join(host.sandbox.stateDir, 'investigations.json')));
      await repeat(count - 1, (at) => docket.add({ projectId: 'a', investigationId: `inv_${at}` }));
      await investigate(host, {});
    }),
    'Messages of feedback': heavy(
      refused('messages at most', async (count, host) => {
        host.puppet.play = () => new Promise(() => undefined);
        const { projectId } = await host.project({ 'a.csv': 'a\n1\n' });
        const place = { projectId, investigationId: (await investigate(host, { projectId })).id };
        onTestFinished(() => host.api.investigations.cancel(place));
        await repeat(count, (at) => host.api.investigations.steer({ ...place, text: `${at}` }));
      }),
    ),
  },
  Loops: {
    Gates: edge('gates', (count) => LoopContract.parse({ objective: 'Fit', gates: times(count, gate) })),
    Iterations: edge('maxIterations', (maxIterations) =>
      LoopContract.parse({ objective: 'Fit', gates: [gate(0)], maxIterations }),
    ),
  },
  'Remote compute': {
    'Arms of a job': edge('gridTooLarge', (count) =>
      armsOf({ command: 'fit {seed}', grid: { seed: times(count, String) } }),
    ),
    'Files that a job sends, or fetches for an arm': heavy(
      refused('jobTooManyFiles', (count) => {
        const project = openProject();
        project.write(emptyFiles(count, 'data'));
        const arms = [{ command: 'true', inputs: ['data'] }];
        return packParcel(project.records, { arms, setup: '', folder: '', outputs: [], exclude: [] });
      }),
    ),
  },
};
