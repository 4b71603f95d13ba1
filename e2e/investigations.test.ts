import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { Shelf } from '../main/literature/library/shelf.ts';
import { workOf } from '../main/literature/works.ts';
import { ProjectRecords } from '../main/provenance/store/project-records.ts';
import { isOver } from '../shared/domain/investigation.ts';
import { DEFAULT_SETTINGS } from '../shared/domain/settings.ts';
import { LiteratureSourceId } from '../shared/domain/source.ts';
import { mmcif, MOVED, pdb } from './structures/fixtures.ts';
import { workbook } from './support/data-files.ts';
import { enterRun } from './support/made-up-runs.ts';
import { type Cue, type Move, Puppet } from './support/puppet.ts';
import { Sandbox, type Server } from './support/sandbox.ts';
import { until } from './support/until.ts';

const cleanUps = new AsyncDisposableStack();
const sandbox = new Sandbox((cleanUp) => cleanUps.defer(cleanUp));
const FOR_EVER = new Promise<never>(() => {});
const NARRATIVE = { answer: 'Yes.', interpretation: 'It holds.', limitations: [], followUps: [] };
const PHENIX_STAND_INS = {
  'phenix.version': 'echo A stand-in',
  'phenix.clashscore': 'grep -c ^ATOM "$1" > atoms.txt',
  'phenix.greedy': 'head -c 200M /dev/zero | tail | sleep 60',
};
const programs = sandbox.folder('home/bin');
sandbox.env.PATH += `:${programs}`;
let api: Server['api'];
let puppet: Puppet;
let projectId: string;

beforeAll(async () => {
  sandbox.write({
    'birds.csv': 'species,mass\na,3700\n',
    'birds.xlsx': workbook({ Cover: [['See the next sheet']], Birds: [['mass'], [3700]] }),
  });
  ({ api } = await sandbox.serve());
  // The reviewer would look up what the report cites.
  for (const sourceId of LiteratureSourceId.options) await api.sources.change({ sourceId, on: false });
  puppet = cleanUps.use(await Puppet.join(api));
  ({ id: projectId } = await api.projects.open({ path: sandbox.project }));
});
beforeEach(async () => {
  const { defaultModel: _model, ...defaults } = DEFAULT_SETTINGS;
  await api.settings.update(defaults);
});
afterAll(() => cleanUps.disposeAsync());

type Play = (cue: Cue & { number: number }) => Move | void | Promise<Move | void>;

/** The plan and the report are written unless a test says otherwise. */
function script(
  iterate: Play,
  report: Play = ({ call }) => call('investigation_report', NARRATIVE).then(() => ({})),
) {
  const prompts: string[] = [];
  puppet.play = (cue) => {
    prompts.push(cue.prompt);
    if (cue.prompt.includes('Plan an investigation')) return { say: `Plan ${prompts.length}` };
    const number = Number(/Carry out iteration (\d+)/.exec(cue.prompt)?.[1] ?? 0);
    return (cue.prompt.includes('investigation_report') ? report : iterate)({ ...cue, number });
  };
  return prompts;
}

const step: Play = async ({ call, number }) => {
  await call('hypothesis_add', { statement: `Idea ${number}` });
  await call('investigation_summarise', { headline: `Step ${number}`, summary: 'Did it.' });
};

async function start(wish = {}) {
  const { id } = await api.investigations.start({
    projectId,
    question: 'Why?',
    agent: 'puppet',
    confirmed: true,
    ...wish,
  });
  const reference = { projectId, investigationId: id };
  const get = () => api.investigations.get(reference);
  const when = async (condition) => {
    await until(() => get().then((view) => condition(view) || isOver(view)));
    return get();
  };
  /** Spares the making of a PDF. */
  const stopped = async (condition = ({ stopReason }) => stopReason) => {
    const view = await when(condition);
    await api.investigations.cancel(reference);
    return view;
  };
  return { id, reference, when, stopped, ended: () => when(isOver) };
}

/** As if the agent's shell had run something in the turn under way. */
async function ran(sketch: Parameters<typeof enterRun>[1]) {
  const [{ id }] = await api.investigations.list({ projectId });
  const { currentTurn } = await api.investigations.get({ projectId, investigationId: id });
  using records = new ProjectRecords({ root: sandbox.project, stateDir: sandbox.stateDir });
  const actor = { session: currentTurn.sessionId, turn: currentTurn.turnId, agent: 'puppet', model: null };
  return await enterRun(records, { reads: { 'birds.csv': id }, ...sketch, actor });
}

test('what is invented is refused with its cause, and the rest reaches the report as text', async () => {
  const work = workOf({
    title: 'On birds',
    pmid: '1234',
    abstract: 'Males were 612 g heavier than females in every colony.',
  });
  new Shelf(sandbox.project).put([
    { key: 'birds', work, addedAt: new Date().toISOString(), from: {}, screening: 'included', note: '' },
  ]);
  const told: Record<string, unknown> = {};
  const finding = { title: 'Mass differs', evidence: 'By 1375.4 g.', interpretation: 'Much.' };
  const prompts = script(
    async ({ call, listTools }) => {
      const find = (changes) => call('finding_record', { ...finding, ...changes });
      told.tools = await listTools();
      await call('hypothesis_add', { statement: 'Mass differs' });
      await call('test_plan', { hypothesis: 'H1', test: 'Welch', threshold: 'p < 0.05' });
      told.verdict = await call('hypothesis_update', { hypothesis: 'h1', status: 'supported' });
      told.answered = await call('investigation_summarise', { headline: 'H', summary: 'S', answered: true });
      told.noRun = await find({ runs: ['last'] });
      await ran({ log: 'difference 1375.354', status: 'failed' });
      told.failedRun = await find({ runs: ['last'] });
      await ran({ log: 'difference 1375.354\np 0.00213\nother p 0.4127' });
      await call('test_plan', { hypothesis: 'H1', test: 'Wilcoxon', threshold: 'p < 0.05' });
      told.workbook = await call('file_text', { path: 'birds.xlsx' });
      told.bare = await find({});
      told.number = await find({ runs: ['last'], evidence: 'By 1475.4 g.' });
      told.pValues = [
        await call('test_record', { name: 'T', pValue: 0.05 }),
        await call('test_record', { name: 'T', pValue: 0 }),
      ];
      told.uncounted = await find({ runs: ['last'], evidence: 'p = 0.41' });
      told.label = await find({ tests: ['T9'] });
      told.figure = await find({ runs: ['last'], figures: ['birds.csv'] });
      told.quote = await find({ quotes: [{ source: 'birds', text: 'Females were heavier than males' }] });
      told.source = await find({ quotes: [{ source: 'PMID:999', text: 'Males were 612 g heavier' }] });
      told.pmid = await find({ runs: ['last'], interpretation: 'As in PMID 999.' });
      await call('test_record', { name: 'Welch', pValue: 0.00213, plan: 'P1' });
      await call('test_record', { name: 'Welch', pValue: 0.00213, plan: 'P1' });
      await call('test_record', { name: 'Wilcoxon', pValue: 0.4127, plan: 'P2' });
      await find({
        tests: ['T1'],
        evidence: 'By 1375.4 g (p = 0.002). ![x](/etc/passwd) $a$ @birds <b> | x',
      });
      await find({
        title: 'Sex',
        evidence: 'By 612 g.',
        quotes: [{ source: 'PMID:1234', text: 'males were  612 g heavier' }],
      });
      await call('investigation_summarise', { headline: 'H', summary: 'S', answered: true });
    },
    async ({ call }) => {
      told.late = await call('hypothesis_add', { statement: 'Too late' });
      told.report = await call('investigation_report', { ...NARRATIVE, answer: 'By 88.8 g.' });
      await call('investigation_report', { ...NARRATIVE, answer: 'By 1375 g (F1, F7).' });
    },
  );
  const view = await (await start({ data: ['birds.csv', 'birds.xlsx'] })).ended();
  expect(prompts[0]).toContain('the sheet "Birds", 1 rows, with the columns ["mass"]');
  const refusal = (cause: string) => ({ refused: expect.stringContaining(cause) });
  expect(told).toEqual({
    tools: expect.not.arrayContaining(['question_ask']),
    verdict: refusal('no test or finding names H1'),
    answered: refusal('no finding'),
    noRun: refusal('names no run'),
    failedRun: refusal('did not succeed'),
    workbook: refusal('Read it with a command'),
    bare: refusal('must name a run or quote a source'),
    number: refusal('does not hold 1475.4'),
    pValues: [refusal('does not hold 0.05'), refusal('does not hold 0.000')],
    uncounted: refusal('0.41 as a p-value'),
    label: refusal('no test T9'),
    figure: refusal('not a picture'),
    quote: refusal('does not occur in the stored text of birds'),
    source: refusal('PMID:999 is not in'),
    pmid: refusal('PMID 999 is not in'),
    late: refusal('cannot be used now'),
    report: refusal('does not hold 88.8'),
  });
  expect(view).toMatchObject({
    state: 'completed',
    stopReason: 'answered',
    pdf: `${view.folder}/report.pdf`,
    findings: [{ label: 'F1', by: { kind: 'agent', agent: 'puppet' } }, { label: 'F2' }],
    sources: [{ libraryKey: 'birds' }],
    tests: [
      { standing: 'confirmatory', qValue: 0.00426, planned: { test: 'Welch', threshold: 'p < 0.05' } },
      { standing: 'exploratory', qValue: 0.4127 },
    ],
    unresolved: expect.arrayContaining([
      'The answer cites F7, but no such finding was recorded.',
      'H1 has no verdict: Mass differs',
    ]),
  });
  expect(view.notes.map(({ code }) => code)).toEqual([
    'investigationUnconfined',
    'commandsUnlimited',
    'costNotReported',
  ]);
  expect(readFileSync(path.join(sandbox.project, view.report), 'utf8')).toContain(
    String.raw`!\[x\](/etc/passwd) \$a\$`,
  );

  const chat = await api.investigations.followUp({ projectId, investigationId: view.id });
  puppet.play = async ({ prompt, call, listTools }) => {
    told.followUp = [
      prompt,
      await listTools(),
      await call('investigation_read', { investigation: view.id, find: 't2' }),
    ];
  };
  await api.sessions.send({ sessionId: chat.id, text: 'And then?' });
  await expect
    .poll(() => told.followUp)
    .toEqual([
      expect.stringContaining('F1: Mass differs'),
      expect.not.arrayContaining(['finding_record']),
      { matching: 1, found: [expect.stringContaining('T2: exploratory')] },
    ]);
});

test('an outage in iteration 4 keeps the three before it, and a retry goes on from there', async () => {
  const pids: number[] = [];
  const prompts = script(async (cue) => {
    pids.push(cue.pid);
    return pids.length === 4 ? { fail: 'The provider is down' } : step(cue);
  });
  const { id, ended } = await start({ maxIterations: 4 });
  expect(await ended()).toMatchObject({
    state: 'failed',
    problem: { message: expect.stringContaining('The provider is down') },
    iterations: [{ state: 'done' }, { state: 'done' }, { state: 'done' }, { state: 'failed' }],
  });
  expect(pids.map((pid) => pid === pids[0])).toEqual([true, true, true, false]);
  const view = await sandbox.json(['investigate', 'retry', id, '--wait']);
  expect(view).toMatchObject({
    id,
    state: 'completed',
    stopReason: 'iterations',
    report: `${view.folder}/report.md`,
  });
  expect(view.iterations.map(({ headline }) => headline)).toEqual(['Step 1', 'Step 2', 'Step 3', 'Step 4']);
  expect(prompts.at(-2)).toMatch(/Plan 1[^]*3\. Step 3[^]*H3 \(pending\)[^]*was interrupted/);
});

test('the report can be had while the provider is down, and says what does not survive correction', async () => {
  const down = () => ({ fail: 'The provider is down' });
  script(async ({ call, number }) => {
    if (number > 1) return down();
    await call('hypothesis_add', { statement: 'Mass differs' });
    await ran({ log: '3700' });
    await call('test_plan', { hypothesis: 'H1', test: 'Welch', threshold: 'p < 0.05' });
    await ran({ reads: {}, log: 'p 0.0371\nother p 0.6143' });
    await call('test_record', { name: 'Of values that were typed in', pValue: 0.0371, plan: 'P1' });
    await call('finding_record', {
      title: 'Differs',
      evidence: 'A little.',
      interpretation: 'So.',
      tests: ['T1'],
    });
    await call('test_record', { name: 'Other', pValue: 0.6143 });
    await call('investigation_summarise', { headline: 'H', summary: 'S' });
  }, down);
  const { reference, ended } = await start({ data: ['birds.csv'] });
  expect((await ended()).state).toBe('failed');
  await api.investigations.finish(reference);
  expect(await ended()).toMatchObject({
    state: 'completed',
    narrative: null,
    tests: [{ standing: 'exploratory' }, {}],
    unresolved: [
      expect.stringContaining('H1'),
      expect.stringMatching(/^F1 .* after correction/),
      'Iteration 2 did not finish.',
    ],
  });
});

test('an agent that repeats itself, hangs and never summarises has stalled', async () => {
  await api.settings.update({ investigationIterationSeconds: 1 });
  script(
    async ({ call, number }) => {
      await call('hypothesis_add', { statement: 'The same idea' });
      return number === 2 ? FOR_EVER : { say: 'Still thinking.' };
    },
    () => ({}),
  );
  const view = await (await start()).stopped(({ notes }) => notes.at(-1)?.code === 'narrativeMissing');
  expect(view).toMatchObject({ stopReason: 'stalled', narrative: null, hypotheses: [{ label: 'H1' }] });
  expect(
    view.iterations.map(({ headline, notices }) => [headline, ...notices.map(({ code }) => code)]),
  ).toEqual([
    ['Still thinking.', 'iterationNotSummarised'],
    ['Still thinking.', 'iterationOutOfTime', 'iterationNotSummarised'],
    ['Still thinking.', 'iterationNotSummarised'],
  ]);
  expect(view.notes.at(-1).code).toBe('narrativeMissing');
});

test('the budgets of an investigation, a provider and a day each stop it', async () => {
  script(async (cue) => ({ ...(await step(cue)), cost: 0.25 }));
  expect(await (await start({ budget: 0.6 })).stopped()).toMatchObject({ stopReason: 'budget', spent: 0.5 });
  await api.settings.update({ investigationProviderBudgets: { Puppet: 0.75 } });
  expect(await (await start()).ended()).toMatchObject({
    stopReason: 'providerBudget',
    spent: 0.25,
    narrative: null,
  });
  await expect(start()).rejects.toThrow('today’s budget for puppet');
  await api.settings.update({ investigationProviderBudgets: {}, investigationDailyBudget: 0.75 });
  await expect(start()).rejects.toThrow('today’s budget. Raise');
});

test('a plan waits to be revised and confirmed, a second investigation waits its turn, and a pause ends by itself', async () => {
  await api.settings.update({ investigationFeedbackSeconds: 1 });
  const heard = Promise.withResolvers();
  const steered = Promise.withResolvers();
  const prompts = script(async (cue) => {
    if (!cue.prompt.includes('First?')) return step(cue);
    await steered.promise;
    heard.resolve(await cue.call('investigation_status', { status: 'Looking' }));
    return FOR_EVER;
  });
  const first = await start({ question: 'First?' });
  await first.when(({ iterations, currentTurn }) => iterations.length === 1 && currentTurn);

  const command = ['investigate', 'Second?', '--agent', 'puppet', '--coinvestigate', '--iterations', '2'];
  const { id, state } = await sandbox.json(command);
  expect(state).toBe('awaiting_feedback');
  const revised = await sandbox.json(['investigate', 'steer', id, 'Shorter']);
  expect([revised.state, prompts.at(-1)]).toEqual([
    'awaiting_feedback',
    expect.stringMatching(/earlier-plan[^]*- Shorter/),
  ]);
  const second = { projectId, investigationId: id };
  await api.investigations.proceed(second);
  expect((await api.investigations.get(second)).state).toBe('queued');

  await api.investigations.steer({ ...first.reference, text: 'Mind the sexes' });
  steered.resolve(undefined);
  expect(await heard.promise).toEqual({ saved: true, userFeedback: ['Mind the sexes'] });
  expect(await api.investigations.cancel(first.reference)).toMatchObject({
    state: 'cancelled',
    iterations: [{ state: 'stopped' }],
  });
  await until(async () => (await api.investigations.get(second)).stopReason !== null);
  const { iterations } = await api.investigations.cancel(second);
  expect(Date.parse(iterations[1].startedAt) - Date.parse(iterations[0].endedAt)).toBeGreaterThanOrEqual(
    1000,
  );
});

test('changed data stops it, and an archive carries it to a host that does not resume it', async () => {
  await expect(start({ data: ['gone.csv'] })).rejects.toThrow('gone.csv');
  await expect(start({ data: ['.'] })).rejects.toThrow('where the results go');
  script((cue) => {
    writeFileSync(path.join(sandbox.project, 'birds.csv'), 'changed');
    return step(cue);
  });
  const changed = await (await start({ data: ['birds.csv'] })).ended();
  expect(changed).toMatchObject({
    state: 'failed',
    problem: { code: 'dataChanged' },
    iterations: [{ state: 'done' }],
  });

  script(step);
  const paused = await start({ mode: 'coinvestigate' });
  await paused.when(({ state }) => state === 'awaiting_feedback');
  const [archive, copy] = [path.join(sandbox.root, 'all.zip'), path.join(sandbox.root, 'copy')];
  await sandbox.json(['export', '--output', archive]);
  await sandbox.json(['import', archive, '--directory', copy]);
  const { id } = await api.projects.open({ path: copy });
  expect(await api.investigations.get({ projectId: id, investigationId: paused.id })).toMatchObject({
    state: 'failed',
    problem: { code: 'investigationNotHere' },
    hypotheses: [{ statement: 'Idea 1' }],
  });
  await api.investigations.finish(paused.reference);
  expect((await paused.stopped()).stopReason).toBe('asked');
});

test('a finding cites the structure tools, whose runs are limited and can be reproduced', async () => {
  sandbox.write({ 'model.pdb': pdb(), 'crystal.cif': mmcif(MOVED, '_exptl.method NMR') });
  await api.settings.update({ investigationCommandMegabytes: 150 });
  const told: Record<string, unknown> = {};
  script(async ({ call }) => {
    const phenix = (program: string) => call('structure_phenix', { program, arguments: ['model.pdb'] });
    told.missing = await phenix('clashscore');
    for (const [name, source] of Object.entries(PHENIX_STAND_INS)) {
      writeFileSync(path.join(programs, name), `#!/bin/sh\n${source}\n`, { mode: 0o755 });
    }
    told.unknown = await phenix('../sh');
    told.greedy = await phenix('greedy');
    told.phenix = await phenix('phenix.clashscore');
    told.measured = await call('structure_plddt', { path: 'crystal.cif', output: 'no.json' });
    told.rmsd = await call('structure_rmsd', {
      reference: 'crystal.cif',
      model: 'model.pdb',
      output: 'rmsd.json',
    });
    await call('structure_plddt', { path: 'model.pdb', output: 'out/plddt.json' });
    const find = (evidence: string) =>
      call('finding_record', { title: 'Fold', evidence, interpretation: 'Fair.', runs: ['out/plddt.json'] });
    told.invented = await find('Mean pLDDT is 83.4.');
    told.finding = await find('Mean pLDDT is 79.0, and 60.0% of residues are over 70.');
    await call('investigation_summarise', { headline: 'H', summary: 'S', answered: true });
  });
  await (await start({ data: ['model.pdb', 'crystal.cif'] })).stopped();
  expect(told).toMatchObject({
    missing: { refused: expect.stringContaining('Phenix is not on PATH') },
    unknown: { refused: expect.stringContaining('no program called') },
    greedy: { refused: expect.stringContaining('150 MB') },
    phenix: { exitCode: 0, outputs: ['atoms.txt'] },
    measured: { refused: expect.stringContaining('experimental method') },
    rmsd: { paired: 20, chains: [{ ranges: [['101-120', '1-20']] }] },
    invented: { refused: expect.stringContaining('does not hold 83.4') },
    finding: { finding: 'F1' },
  });
  expect(await sandbox.json(['reproduce', 'rmsd.json', '--yes'])).toMatchObject({ verdict: 'identical' });
  expect((await sandbox.run(['structure', 'plddt', 'model.pdb'])).stdout).toContain(
    'Saved in model.plddt.json',
  );
});

test('the time goes on within a turn, and an answer with no finding is said to rest on nothing', async () => {
  const release = Promise.withResolvers<void>();
  script((cue) => release.promise.then(() => step(cue)));
  const { when, ended } = await start({ maxIterations: 1 });
  const during = await when(({ iterations, currentTurn }) => iterations.length === 1 && currentTurn);
  await when(({ workedMs }) => workedMs > during.workedMs);
  release.resolve();
  expect((await ended()).unresolved).toContain(
    'No finding was recorded, so the answer rests on no checked evidence.',
  );
});
