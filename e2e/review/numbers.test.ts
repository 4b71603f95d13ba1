import { expect, test } from 'vitest';
import { Shelf } from '../../main/literature/library/shelf.ts';
import { workOf } from '../../main/literature/works.ts';
import { unsupportedNumbers } from '../../main/review/claims.ts';
import { FAULTS, generateReport, score } from './generated-reports.ts';
import { brief, openProject } from './support.ts';

const numberFindings = ({ findings }) =>
  brief({ findings: findings.filter(({ check }) => check.startsWith('number')) });

test('a number is found by its key, its cell or its line, and its run', async () => {
  const project = openProject();
  const run = await project.run({
    writes: {
      'fit.json': '{\n"fit": {"mass": 4201.754, "change": -0.1249, "gap": NaN}}',
      'groups.csv': 'Bill sizes\n\nspecies;mean;share\nAdelie;38,791;0,4419\nGentoo;47,505;0,3605\n',
    },
    log: 'loading\n\u001B[1mp-value: 3.21e-04\u001B[0m\n',
  });
  const review = await project.review(
    'a.md',
    'Mass was 4,202 g, or 4,200 g, and fell by 0.12.\nAdelie made up 44 % (p = 3.2 × 10⁻⁴).',
  );
  expect(review.findings).toEqual([]);
  expect(review.numbers.map(({ source }) => source)).toMatchObject([
    { kind: 'output', path: 'fit.json', key: 'fit.mass', line: 2, value: 4201.754, run: { id: run } },
    { key: 'fit.mass' },
    { key: 'fit.change' },
    { path: 'groups.csv', key: 'share, row 1 (Adelie)', line: 4 },
    { kind: 'log', key: 'line 2', excerpt: 'p-value: 3.21e-04', run: { id: run } },
  ]);
});

test('a wrong digit, a wrong sign and a count that was rounded have no source', async () => {
  const project = openProject();
  await project.run({ writes: { 'fit.json': '{"slope": -0.412, "mass": 4201.754, "n": 152}' } });
  const review = await project.review(
    'a.md',
    'Mass was 4,301.8.\nThe slope was 0.412.\nThere were n = 150.\nOr about 150.',
  );
  expect(brief(review)).toEqual([
    '1 error number.untraced',
    '2 error number.untraced',
    '3 error number.untraced',
  ]);
  expect(review.findings[0].message).toContain('The nearest is 4201.75, in fit.json (mass)');
});

test('a short number is not blamed on whichever value happens to lie near it', async () => {
  const project = openProject();
  await project.run({
    writes: { 'mass.csv': 'species,sex,count\nGentoo,male,61\nGentoo,female,58\n' },
    log: 'slope=50.15, pvalue=3.1e-105, share of Gentoo 0.357',
  });
  const { findings } = await project.review(
    'a.md',
    'The count of lost records was 11. Gentoos weigh 1.4 kg more. The slope = 0.',
  );
  expect(findings.map(({ message }) => message.split(' Correct')[0])).toEqual(
    ['11', '1.4', '0'].map((text) => `${text} is in no recorded output or log.`),
  );
});

test('a number from an earlier version is given its new value', async () => {
  const project = openProject();
  await project.run({
    writes: { 'fit.json': '{"mass": 4201.754, "bill": 43.92}' },
    log: 'r = 0.871, n = 342',
  });
  await project.run({
    writes: { 'fit.json': '{"mass": 4207.057, "bill": 43.93}' },
    log: 'r = 0.873, n = 342',
  });
  const { findings } = await project.review(
    'a.md',
    'Mass was 4201.8, the bill 43.9, and r = 0.871 (n = 342).',
  );
  expect(findings.map(({ message }) => message)).toEqual([
    '4201.8 matches only an earlier version of fit.json (mass). It is now 4207.06.',
    '0.871 matches only an earlier version of the log of `python analysis.py` (line 1). It is now 0.873.',
  ]);
});

test('the numbers of a result or a log whose data changed share one finding', async () => {
  const project = openProject();
  await project.run({
    reads: { 'data.csv': 'x\n1' },
    writes: { 'fit.json': '{"a": 12.34, "b": 56.78}' },
    log: 'c 91.23',
  });
  project.write({ 'data.csv': 'x\n2' });
  const review = await project.review('a.md', 'First 12.34,\nthen 56.78,\nthen 91.23.');
  expect(brief(review)).toEqual(['1 error number.stale', '3 error number.stale']);
  expect(review.numbers.map(({ finding }) => finding)).toEqual([0, 0, 1].map((at) => review.findings[at].id));
});

test('a short number in a large table is no evidence, and a long one is', async () => {
  const project = openProject();
  const rows = Array.from({ length: 2000 }, (_, row) =>
    (30 + ((row * 7919) % 2000) / 100 + row / 1e6).toFixed(6),
  );
  await project.run({ writes: { 'all.csv': ['length', ...rows].join('\n') } });
  const review = await project.review('a.md', `The length was 43.9.\nOne length was ${rows[77]}.`);
  expect(brief(review)).toEqual(['1 warning number.chance']);
});

test('a number is not its own source', async () => {
  const project = openProject();
  const text = 'Accuracy was 0.934 in 157 cases.';
  await project.run({ command: `cat > a.md <<END\n${text}\nEND`, writes: { 'a.md': text } });
  await project.run({ command: `echo '${text}' > notes.md`, writes: { 'notes.md': text } });
  await project.run({ command: 'cat a.md', reads: { 'a.md': text }, log: text });
  await project.run({ command: 'benchtop review a.md', log: '0.934 is in no recorded output' });
  await project.run({ command: 'python broken.py', log: text, status: 'failed' });
  project.write({ 'by-hand.json': '{"accuracy": 0.934}' });
  expect(brief(await project.review('a.md'))).toEqual(['1 error number.untraced', '1 error number.untraced']);
});

test('a result that was typed into a script is told from a setting', async () => {
  const project = openProject();
  const run = await project.run({
    reads: { 'fit.py': 'RESAMPLES = 2000\nbatch_size = 64\nsave(accuracy=0.934, loss=loss)' },
    writes: { 'fit.json': '{"accuracy": 0.934, "loss": 0.21873}' },
  });
  const text = 'Loss was 0.219, from 2,000 resamples with a batch size of 64.\nAccuracy was 93.4%.';
  const review = await project.review('a.md', text);
  expect(numberFindings(review)).toEqual(['2 warning number.typed']);
  expect(review.numbers.map(({ state, source }) => `${state} ${source.path}:${source.line}`)).toEqual([
    'traced fit.json:1',
    'typed fit.py:1',
    'typed fit.py:2',
    'typed fit.py:3',
  ]);
  expect(
    await unsupportedNumbers(
      project.records,
      'Loss 0.219, accuracy 0.934, recall 0.77, once 0.81',
      [run],
      'it was 0.81',
    ),
  ).toEqual(['0.934', '0.77']);
});

test('a number beside a citation may come from that work', async () => {
  const project = openProject();
  project.write({ 'literature/whole.txt': 'Methods\nMales weighed 4545.7 g.' });
  const entry = (key, more) => ({
    key,
    addedAt: '2026-01-01T00:00:00Z',
    from: {},
    screening: 'included',
    note: '',
    ...more,
  });
  new Shelf(project.records.root).put([
    entry('whole', {
      work: workOf({ title: 'One' }),
      fullText: { path: 'literature/whole.txt', time: '2026-01-01T00:00:00Z' },
    }),
    entry('part', { work: workOf({ title: 'Two', abstract: 'Survival was 81.3%.' }) }),
  ]);
  const lines = [
    'Males weigh 4,546 g [@whole].',
    'Survival is 81% [@part].',
    'Females weigh 3,862 g [@whole].',
    'Chicks weigh 812 g [@part].',
    'Survival is 81.3%.',
  ];
  const review = await project.review('a.md', lines.join('\n'));
  expect(review.numbers[0].source).toMatchObject({ kind: 'work', work: 'whole', line: 2 });
  expect(numberFindings(review)).toEqual([
    '3 error number.untraced',
    '4 warning number.unchecked',
    '5 error number.untraced',
  ]);
});

test('a restricted output is not searched, so no finding gives its values away', async () => {
  const project = openProject();
  await project.run({ writes: { '.env': 'dose=12.34', 'a.txt': 'x 1' } });
  const { findings } = await project.review('a.md', 'The dose was 12.35.');
  expect(findings[0].message).not.toContain('12.34');
});

test('each fault of a figure is named', async () => {
  const project = openProject();
  await project.run({ writes: { 'good.png': 'a', 'edited.png': 'b', 'my plot.png': 'c' } });
  await project.run({ reads: { 'data.csv': '1' }, writes: { 'stale.png': 'd' } });
  project.write({ 'edited.png': 'e', 'data.csv': '2', 'drawn.png': 'f' });
  const names = [
    'good.png',
    'edited.png',
    'stale.png',
    'drawn.png',
    'gone.png',
    'https://example.org/a.png',
    'my%20plot.png',
    'stale.png',
  ];
  expect(brief(await project.review('a.md', names.map((name) => `![](${name})`).join('\n')))).toEqual([
    '2 error figure.edited',
    '3 error figure.stale',
    '4 error figure.untracked',
    '5 error figure.missing',
    '6 warning figure.untracked',
  ]);
});

test.each([1, 2, 3])('the faults planted in generated report %i are found', async (seed) => {
  const project = openProject();
  const faults = FAULTS.slice(0, 9);
  const { file, planted } = await generateReport(project, { seed, analyses: faults.length, faults });
  expect(planted).toHaveLength(faults.length);
  expect(score(planted, (await project.review(file)).findings)).toEqual({ missed: [], falseAlarms: [] });
});
