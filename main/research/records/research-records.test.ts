import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { enterRun, nextMillisecond } from '../../../e2e/support/made-up-runs.ts';
import { scratchFolder } from '../../../e2e/support/scratch.ts';
import { Shelf } from '../../literature/library/shelf.ts';
import { workOf } from '../../literature/works.ts';
import { ledgerFiles } from '../../provenance/store/ledger.ts';
import { ProjectRecords } from '../../provenance/store/project-records.ts';
import { verifyRecords } from '../../provenance/verify.ts';
import { firstLookAtData, precedes } from './order.ts';
import { ResearchRecords } from './research-records.ts';
import { addSource, withLibrary } from './sources.ts';

const person = { kind: 'person' };
const agent = { kind: 'agent', session: 'ses_1', turn: 'trn_1', agent: 'opencode', model: null };
const plan = { objective: 'Compare masses', testOracle: "Welch's t", acceptanceThreshold: 'p < 0.05' };

function open(root = scratchFolder()) {
  const project = new ProjectRecords({ root, stateDir: scratchFolder() });
  onTestFinished(() => project[Symbol.dispose]());
  return new ResearchRecords(project);
}

test('a correction keeps the id, names what it supersedes, and loses nothing', () => {
  const research = open();
  const first = research.add('hypothesis', { statement: 'Gentoos are heavier' }, person);
  const second = research.correct('hypothesis', first.id, { status: 'supported' }, agent);
  expect(second).toMatchObject({
    id: first.id,
    statement: 'Gentoos are heavier',
    supersedes: first.revision,
    createdAt: first.time,
    by: agent,
  });
  expect(research.current()).toEqual([second]);
  expect(research.revisions()).toEqual([first, second]);
});

test('two machines write to their own files, and each reads both', () => {
  const root = scratchFolder();
  const [here, there] = [open(root), open(root)];
  const { id } = here.add('hypothesis', { statement: 'One' }, person);
  there.project.index.catchUp();
  there.correct('hypothesis', id, { status: 'rejected' }, person);
  expect(ledgerFiles(root)).toHaveLength(2);
  const moved = path.join(scratchFolder(), 'moved');
  cpSync(root, moved, { recursive: true });
  expect(open(moved).current()).toMatchObject([{ id, status: 'rejected' }]);
});

test('verify names an edited record, and a kind from a later release is no damage', async () => {
  const research = open();
  const { root } = research.project;
  research.add('claim', { text: 'It is 5 g', status: 'hypothesis' }, person);
  research.project.append([{ type: 'research', record: { id: 'new_1', kind: 'later' }, stored: [] }]);
  expect(research.current()).toHaveLength(1);
  expect((await verifyRecords(root)).ok).toBe(true);
  const [file] = ledgerFiles(root);
  writeFileSync(file, readFileSync(file, 'utf8').replace('5 g', '6 g'));
  expect((await verifyRecords(root)).problems).toMatchObject([{ code: 'ledgerLineEdited' }]);
});

test('what is incomplete or points at nothing is refused with its cause', () => {
  const research = open();
  const { id } = research.add('hypothesis', { statement: 'One' }, person);
  const claim = (fields) => () => research.add('claim', { text: 'T', status: 'observed', ...fields }, agent);
  expect(claim({ sources: ['src_none'] })).toThrow(
    '“sources” names src_none, and this project has no such source',
  );
  expect(claim({ sources: [id] })).toThrow('no such source');
  expect(claim({})).toThrow('needs a source or an experiment');
  expect(claim({ text: ' ' })).toThrow('text:');
  expect(() => research.add('test', { name: 't', pValue: 0.1, run: 'run_none' }, agent)).toThrow(
    'no such run',
  );
  const raw = research.add('sourceDataset', { description: 'Raw', location: 'raw.csv' }, person);
  const step = { description: 'Clean', transformation: 'Drops blanks', command: 'clean' };
  const clean = research.add('derivedDataset', { ...step, parents: [raw.id] }, person);
  const tidy = research.add('derivedDataset', { ...step, parents: [clean.id] }, person);
  expect(() => research.correct('derivedDataset', clean.id, { parents: [tidy.id] }, person)).toThrow(
    'from itself',
  );
  expect(research.revisions()).toHaveLength(4);
});

test('compute needs a person’s approval of the plan as it stands', () => {
  const research = open();
  const limits = { timeLimit: '1 h', stopCondition: 'done', outputLocation: 'out' };
  const { id } = research.add(
    'computePlan',
    { backend: 'slurm', target: 'hpc', command: 'fit', ...limits },
    agent,
  );
  const approve = (by, expires?) =>
    research.add('approval', { plan: id, approvedBy: 'PI', scope: 'once', expires }, by);
  const finish = () => research.add('computeResult', { plan: id, status: 'completed' }, agent);
  expect(finish).toThrow('needs an approval');
  expect(() => approve(agent)).toThrow('Only a person');
  approve(person, '2020-01-01T00:00:00Z');
  expect(finish).toThrow('needs an approval');
  approve(person);
  expect(finish().status).toBe('completed');
  research.correct('computePlan', id, { requiresApproval: false }, agent);
  expect(finish).toThrow('needs an approval');
});

test('a plan precedes only the runs that began after it, and the first look is at the raw data', async () => {
  const research = open();
  const { project } = research;
  const early = research.add('experimentPlan', plan, agent);
  const startedAt = await nextMillisecond();
  const during = research.add('experimentPlan', plan, agent);
  const peek = await enterRun(project, { reads: { 'copy.csv': 'raw' }, startedAt });
  await enterRun(project, { reads: { 'raw.csv': 'raw' }, writes: { 'clean.csv': 'clean' } });
  const analysis = await enterRun(project, { reads: { 'clean.csv': 'clean' } });
  expect(firstLookAtData(project.index, project.index.run(analysis))).toBe(peek);
  expect(precedes(project.index, early, peek)).toBe(true);
  expect(precedes(project.index, during, peek)).toBe(false);
});

test('a work in the library has one source, which learns of a later retraction', () => {
  const research = open();
  const shelf = new Shelf(research.project.root);
  const work = workOf({ title: 'Penguins', doi: '10.1000/abc' });
  const entry = {
    key: 'k',
    work,
    addedAt: new Date().toISOString(),
    from: {},
    screening: 'included',
    note: '',
  };
  shelf.put([entry]);
  const source = addSource(
    research,
    shelf,
    { title: 'Typed', location: 'https://doi.org/10.1000/ABC' },
    person,
  );
  expect(source).toMatchObject({ libraryKey: 'k', title: 'Penguins' });
  expect(addSource(research, shelf, { libraryKey: 'k' }, agent).id).toBe(source.id);
  shelf.put([{ ...entry, work: { ...work, retracted: true } }]);
  expect(withLibrary(shelf, source)).toMatchObject({ doi: '10.1000/abc', correctionStatus: 'retracted' });
});
