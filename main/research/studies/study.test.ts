import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { describe, expect, onTestFinished, test } from 'vitest';
import { nextMillisecond } from '../../../e2e/support/made-up-runs.ts';
import { AGENT, CLUSTER, MadeUpStudy, PERSON, PLAN } from '../../../e2e/support/made-up-study.ts';
import { scratchFolder } from '../../../e2e/support/scratch.ts';
import { LIBRARY_FILE } from '../../../shared/domain/library.ts';
import { RESEARCH_FIELDS } from '../../../shared/domain/research.ts';
import { FORM_KINDS, formOf, textOf, valueOf } from '../../../shared/domain/study-forms.ts';
import { workOf } from '../../literature/works.ts';
import { ledgerFiles } from '../../provenance/store/ledger.ts';
import { verifyRecords } from '../../provenance/verify.ts';
import { capabilitiesOf } from './capabilities.ts';
import { forkStudy } from './fork.ts';
import { hasText, sectionsOf } from './prose.ts';
import { dashboardOf, handOff, readStatus, setStudy, startStudy, writeResume, writeStatus } from './study.ts';

function open(root = scratchFolder(), stateDir = scratchFolder()) {
  const study = new MadeUpStudy(root, stateDir);
  onTestFinished(() => study[Symbol.dispose]());
  return study;
}

const TERMS = { title: 'Mass', question: 'Which is heavier?' };
const statesOf = async ({ records }) =>
  Object.fromEntries((await readStatus(records)).stages.map(({ name, state }) => [name, state]));

function reproduction(study: MadeUpStudy, verdict: string) {
  const { sha256 } = study.records.index.lastSighting('result.json');
  const now = new Date().toISOString();
  const rest = {
    sandbox: null,
    network: false,
    tolerance: 0,
    runs: [],
    outputs: [],
    changedVersions: [],
    notes: [],
    log: '',
  };
  const entered = {
    id: 'rep_1',
    path: 'result.json',
    sha256,
    verdict,
    startedAt: now,
    endedAt: now,
    machine: { id: 'm', name: 'm' },
  };
  study.records.append([{ type: 'reproduction', reproduction: { ...entered, ...rest }, stored: [] }]);
}

describe('stages', () => {
  test('each profile requires its own, and one can be left out', async () => {
    const { records } = open();
    const required = async (terms) =>
      (await setStudy(records, { ...TERMS, ...terms }, PERSON)).stages
        .flatMap((stage) => (stage.required ? stage.name : []))
        .join(' ');
    expect(await required({})).toBe('framing governance evidence data protocol artifacts review handoff');
    expect(await required({ profile: 'deep' })).toBe(
      'framing governance evidence data protocol artifacts review iteration handoff',
    );
    expect(await required({ profile: 'quick' })).toBe('framing evidence handoff');
    expect(await required({ notRequested: ['evidence'] })).toBe('framing handoff');
    expect(await statesOf({ records })).toMatchObject({ framing: 'not-started', evidence: 'not-requested' });
    expect(() => startStudy(records, TERMS, PERSON)).toThrow('already has the study');
  });

  test('they follow the files and the records, and nobody loses what they wrote', async () => {
    const study = open();
    study.write({ 'study/QUESTION.md': '## Scope\nAdults', 'study/STATUS.md': 'My own notes' });
    const { next } = await startStudy(study.records, TERMS, PERSON);
    expect(next.map(({ stage }) => stage)).toEqual(['framing', 'governance', 'evidence']);
    const { sha256 } = study.records.index.lastSighting('study/STATUS.md');
    expect(readFileSync(study.records.objects.pathOf(sha256), 'utf8')).toBe('My own notes');
    await writeStatus(study.records);
    expect(study.records.index.lastSighting('study/STATUS.md').sha256).toBe(sha256);

    const plan = await study.add('computePlan', { ...CLUSTER, backend: 'local' });
    expect(await statesOf(study)).toMatchObject({
      framing: 'in-progress',
      compute: 'in-progress',
      evaluation: 'not-started',
    });
    await study.add('computeResult', { plan, status: 'failed' });
    study.write({ 'evaluations/a/b/scores.json': '{}' });
    expect(await statesOf(study)).toMatchObject({ compute: 'ready', evaluation: 'ready' });
  });

  test.for([
    ['## SCOPE:\r\n\r\nAdults\r\n', true],
    ['Scope of it\n--------\nAdults', true],
    ['## Scope\n### Place\n企鹅', true],
    ['## Scope\n<!-- Which\npopulation? -->\n## Other\nText', false],
    ['## Scope\n- TODO\n', false],
    ['```\n## Scope\nAdults\n```', false],
  ])('prose %j has a scope: %s', ([text, expected]) => {
    expect(hasText(sectionsOf(text), /scope/i)).toBe(expected);
  });
});

describe('what blocks a hand-off', () => {
  const PROVOCATIONS: [check: string, severity: string, how: string, (study: MadeUpStudy) => unknown][] = [
    [
      'claim.evidence',
      'critical',
      'its plan never ran',
      async (study) =>
        study.add('claim', {
          text: 'It works',
          status: 'observed',
          experiments: [await study.add('experimentPlan', PLAN)],
        }),
    ],
    [
      'claim.evidence',
      'critical',
      'it names nothing',
      (study) => study.smuggle('claim', { text: 'It works', status: 'derived' }),
    ],
    [
      'claim.retracted',
      'critical',
      'the library learns of it',
      (study) => {
        const work = workOf({
          title: 'A field guide',
          doi: '10.1000/guide',
          notices: [{ kind: 'retraction' }],
        });
        study.write({
          [LIBRARY_FILE]: `${JSON.stringify({ v: 1, key: 'guide', work, from: {}, screening: 'included', note: '', addedAt: new Date().toISOString() })}\n`,
        });
      },
    ],
    [
      'dataset.lineage',
      'critical',
      'a parent is lost',
      (study) =>
        study.smuggle('derivedDataset', {
          description: 'Clean',
          parents: ['dat_lost'],
          transformation: 'Filter',
          command: 'x',
        }),
    ],
    [
      'dataset.lineage',
      'critical',
      'a circle',
      (study) =>
        study.smuggle(
          'derivedDataset',
          { description: 'Clean', parents: ['dat_a'], transformation: 'Filter', command: 'x' },
          'dat_a',
        ),
    ],
    [
      'dataset.lineage',
      'critical',
      'its file changed',
      async (study) => {
        study.write({ 'other.csv': 'a' });
        await study.add('sourceDataset', { description: 'Other', location: './other.csv' });
        study.write({ 'other.csv': 'ab' });
      },
    ],
    [
      'compute.unapproved',
      'critical',
      'it was approved afterwards',
      async (study) => {
        const plan = await study.add('computePlan', CLUSTER);
        const run = await study.run({ startedAt: new Date(Date.now() - 60_000).toISOString() });
        await study.add('approval', { plan, scope: 'Once' });
        await study.add('computeResult', { plan, status: 'completed', run });
      },
    ],
    ['artifact.changed', 'critical', 'an edit', (study) => study.write({ 'result.json': '{"p":0}' })],
    [
      'artifact.changed',
      'critical',
      'an edit that is recorded again',
      (study) => {
        study.write({ 'result.json': '{"p":0}' });
        return study.add('artifact', { path: 'result.json' }, AGENT);
      },
    ],
    [
      'ledger.damaged',
      'critical',
      'a threshold is rewritten',
      ({ records }) => {
        const [file] = ledgerFiles(records.root);
        writeFileSync(file, readFileSync(file, 'utf8').replace('p < 0.05', 'p < 0.50'));
      },
    ],
    ['artifact.missing', 'major', 'it is deleted', (study) => rmSync(study.file('result.json'))],
    ['artifact.stale', 'major', 'its script changed', (study) => study.write({ 'analysis.py': 'print(22)' })],
    ['artifact.unreproduced', 'major', 'it came out different', (study) => reproduction(study, 'different')],
    [
      'review.missing',
      'major',
      'only headings',
      (study) => study.write({ 'study/REVIEW.md': '# Review\n## Critical\n' }),
    ],
    [
      'record.dangling',
      'major',
      'a source is lost',
      (study) => study.smuggle('paperCard', { source: 'src_lost', question: 'Q', method: 'M' }),
    ],
  ];

  test.for(PROVOCATIONS)('%s is %s: %s', async ([check, severity, , provoke]) => {
    const study = await open().complete();
    await provoke(study);
    const { ok, packet, findings } = await handOff(study.records);
    const blocking = findings.filter((finding) => finding.severity !== 'note');
    expect(blocking).toMatchObject([
      { check, severity, evidence: expect.stringMatching(/\w/), remedy: expect.stringMatching(/\w/) },
    ]);
    expect(ok).toBe(false);
    expect(study.read(packet)).toMatch(new RegExp(`DRAFT[^]*${check}`));
    expect(await statesOf(study)).toMatchObject({ handoff: 'in-progress' });
  });

  test('a gap does, and notes do not; what failed or conflicts stays in the packet', async () => {
    const study = await open().complete();
    const { plan, source } = study.ids;
    const run = await study.run({ command: 'python crash.py', status: 'failed' });
    await study.add('experimentResult', { plan, status: 'error', run: 'last' });
    const paper = await study.add('source', { title: 'A rival', location: 'rival.pdf', type: 'paper' });
    await study.add('source', { title: 'Unread', location: 'unread.pdf' });
    await study.add('claim', { text: 'Sex explains it', status: 'conflicted', sources: [source, paper] });
    await study.add('experimentPlan', PLAN);
    rmSync(study.file('result.json'));
    await study.add('artifact', { path: 'result.json', withdrawn: 'Superseded' });
    expect(await handOff(study.records)).toMatchObject({ ok: false, gaps: ['artifacts'] });

    await study.add('artifact', { path: 'analysis.py', type: 'code' });
    const { ok, packet, findings } = await handOff(study.records);
    expect(ok).toBe(true);
    expect(findings.map(({ check }) => check).sort()).toEqual([
      'artifact.withdrawn',
      'claim.conflicted',
      'plan.deviation',
      'plan.open',
      'source.card',
      'source.unused',
    ]);
    for (const part of [
      `\`${run}\` ran \`python crash.py\`, and exited with 1`,
      'Conflicted: Sex explains it',
      '## Limits',
      'never reproduced: 1 of 1',
    ]) {
      expect(study.read(packet)).toContain(part);
    }
    expect(await statesOf(study)).toMatchObject({ handoff: 'ready' });
  });
});

describe('preregistration', () => {
  const lastExperiment = async ({ records }) => (await dashboardOf(records)).experiments.at(-1);

  test('a change before the run is the plan, and one after it is a deviation, even if it is run again', async () => {
    const study = open();
    const plan = await study.add('experimentPlan', { ...PLAN, acceptanceThreshold: 'p < 0.1' });
    const { hash } = await study.correct('experimentPlan', plan, { acceptanceThreshold: 'p < 0.01' });
    const first = await study.run({ command: 'python simulate.py' });
    await study.correct('experimentPlan', plan, { acceptanceThreshold: 'p < 0.05', notes: 'It was close' });
    const run = await study.run({ command: "python  'simulate.py'" });
    await study.add('experimentResult', { plan, status: 'passed', run });
    expect(await lastExperiment(study)).toMatchObject({
      registration: 'preregistered',
      registered: { hash },
      deviations: [
        { field: 'acceptanceThreshold', planned: 'p < 0.01', actual: 'p < 0.05', reason: 'It was close' },
      ],
      results: [{ status: 'passed' }, { status: 'unreported', run: first }],
    });
  });

  test("the ledger's order says which plans came too late", async () => {
    const study = open();
    const reads = { 'masses.csv': '1,2' };
    const early = await study.run({ reads, command: 'benchtop study next; cat masses.csv' });
    await study.run({ reads: { 'new.csv': '3' }, command: 'benchtop study dataset add --location new.csv' });
    const registrationWith = async (run) => {
      const plan = await study.add('experimentPlan', { ...PLAN, inputs: ['masses.csv'] });
      await study.add('experimentResult', { plan, status: 'passed', run: await run() });
      const { registration, deviations } = await lastExperiment(study);
      return [registration, ...deviations.map(({ field }) => field)];
    };
    expect(await registrationWith(() => early)).toEqual(['after-the-fact']);
    expect(await registrationWith(() => study.run({ reads }))).toEqual(['data-seen']);
    expect(await registrationWith(() => undefined)).toEqual(['no-run']);
    expect(await registrationWith(() => study.run({ reads: { 'new.csv': '3' } }))).toEqual([
      'preregistered',
      'inputs',
    ]);
  });
});

test('bad records are refused with their cause, and nothing is entered', async () => {
  const study = await open().complete();
  const { plan, source } = study.ids;
  const failed = await study.run({ status: 'failed' });
  const compute = await study.add('computePlan', CLUSTER);
  const before = (await verifyRecords(study.records.root)).records;
  for (const [kind, fields, message, by] of [
    ['claim', { text: 'x', status: 'observed', sources: ['src_none'] }, '“sources” names src_none'],
    ['claim', { text: 'x', status: 'observed', source }, 'no field “source”. Its fields are text, status'],
    ['experimentResult', { plan: source, status: 'failed' }, 'no such experiment plan'],
    ['experimentResult', { plan, status: 'failed', run: 'no/such.png' }, 'no such run'],
    ['experimentResult', { plan, status: 'passed', run: failed }, 'ended with 1'],
    ['search', { query: 'q', database: 'd', reason: 'r', snapshot: 'search_none' }, 'search_none'],
    ['artifact', { path: 'none.png' }, 'none.png'],
    ['artifact', { path: '../outside' }, 'outside'],
    ['artifact', { path: 'result.json', sha256: '0'.repeat(64) }, 'no field “sha256”'],
    ['approval', { plan: compute, scope: 'All' }, 'Only a person', AGENT],
    ['approval', { plan: compute, scope: 'All', expires: '2001-01-01T00:00:00Z' }, 'expired already'],
    ['computePlan', { ...CLUSTER, requiresApproval: false }, 'Only a person', AGENT],
    ['computeResult', { plan: compute, status: 'completed' }, 'needs an approval'],
  ]) {
    await expect(study.add(kind, fields, by)).rejects.toThrow(message);
  }
  await expect(study.correct('computePlan', compute, { target: 'cluster' })).rejects.toThrow(
    'change nothing',
  );
  expect((await verifyRecords(study.records.root)).records).toBe(before);
});

test('a file in the place of the folder is named, and no study is half begun', async () => {
  const study = open();
  study.write({ study: 'a script' });
  await expect(startStudy(study.records, TERMS, PERSON)).rejects.toThrow('has a file of that name');
  await expect(readStatus(study.records)).rejects.toThrow('has no study');
});

test('a capability is unavailable without what it needs, and degraded without what it wants', () => {
  const checks = ['state-folder', 'sqlite', 'strace', 'installers'].map((id) => ({ id, state: 'ok' }));
  expect(capabilitiesOf({ checks }).slice(1, 4)).toMatchObject([
    { name: 'analysis', state: 'unavailable' },
    { name: 'provenance', state: 'ready' },
    { name: 'reproduction', state: 'degraded', because: ['sandbox'] },
  ]);
});

test('a person can accept compute that ran unapproved, and it stays a note', async () => {
  const study = await open().complete();
  const plan = await study.add('computePlan', { ...CLUSTER, backend: 'local', dataClass: 'restricted' });
  const run = await study.run({ command: CLUSTER.command });
  const checks = async () => (await dashboardOf(study.records)).audit.findings.map(({ check }) => check);
  expect(await checks()).toEqual(['compute.unapproved']);
  await nextMillisecond();
  await study.add('approval', { plan, scope: `I accept ${run}` });
  expect(await checks()).toEqual(['compute.ratified']);
});

test("users' text stays text in the portal and the packet, and the resume file stays short", async () => {
  const study = await open().complete();
  const text = '<script>alert(1)</script> ![a](https://example.org/a.png) `` `<img src=x>\n\n# Approved';
  await setStudy(study.records, { title: text }, PERSON);
  study.write({ 'study/LAB_NOTES.md': `## ${text.split('\n')[0]}\n${text.split('\n')[0]}` });
  await study.add('experimentPlan', { ...PLAN, command: text, parameters: { [text]: text } });
  for (let count = 0; count < 12; count += 1) {
    study.smuggle('claim', { text: text.repeat(99), status: 'hypothesis' });
  }
  const { packet } = await handOff(study.records);
  for (const page of [study.read('study/PORTAL.html'), marked.parse(study.read(packet))]) {
    expect(page).not.toMatch(/<script|<img|>Approved</);
    expect(page).toContain('&lt;script&gt;alert(1)');
  }
  expect((await writeResume(study.records)).text.length).toBeLessThan(9000);
});

test('a fork has the records with their hashes, and neither the files nor the approvals', async () => {
  const study = await open().complete();
  await study.add('approval', { plan: await study.add('computePlan', CLUSTER), scope: 'Once' });
  const destination = path.join(scratchFolder(), 'branch');
  const fork = () => forkStudy(study.records, { destination, reason: 'Females only' }, PERSON);
  expect(await fork()).toMatchObject({ sourceRoot: study.records.root, destinationRoot: destination });
  const [before, after] = [await dashboardOf(study.records), await dashboardOf(open(destination).records)];
  expect(after.experiments).toEqual(before.experiments);
  expect([before, after].map(({ compute }) => compute[0].approval)).toEqual(['granted', 'waiting']);
  expect(existsSync(path.join(destination, 'masses.csv'))).toBe(false);
  expect(await verifyRecords(destination)).toMatchObject({ ok: true, objects: 0 });
  await expect(fork()).rejects.toThrow('already has records');
});

test.for(FORM_KINDS)("the form of a %s has its schema's fields", (kind) => {
  const { sha256: _sha256, bytes: _bytes, ...ofArtifact } = RESEARCH_FIELDS.artifact.shape;
  const shape = kind === 'artifact' ? ofArtifact : RESEARCH_FIELDS[kind].shape;
  const form = formOf(kind).filter(([name]) => name !== 'notes');
  expect(form.map(([name]) => name).sort()).toEqual(Object.keys(shape).sort());
  for (const [name, { required = false, choices }] of form) {
    const schema = shape[name];
    expect([name, required || name === 'approvedBy']).toEqual([name, !schema.safeParse(undefined).success]);
    expect(choices).toEqual(schema.options ?? schema.unwrap?.().options);
  }
});

test.for([
  ['pairs', 'a = b=c\nd=1', { a: 'b=c', d: '1' }],
  ['numbers', '1, 2;-3', [1, 2, -3]],
  ['lines', 'Gorman, K.\n\nFraser, W.', ['Gorman, K.', 'Fraser, W.']],
  ['yesNo', 'No', false],
])('%s are read as they are typed', ([shape, typed, value]) => {
  expect(valueOf({ shape }, typed)).toEqual(value);
  expect(valueOf({ shape }, textOf(value))).toEqual(value);
});
