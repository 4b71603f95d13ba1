import { expect, onTestFinished, test } from 'vitest';
import { AGENT, MadeUpStudy } from '../../../e2e/support/made-up-study.ts';
import { scratchFolder } from '../../../e2e/support/scratch.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { LoopEngine } from './engine.ts';

const CLEAR = { name: 'clear', check: 'reported', target: 'The abstract is clear' };

function open(root = scratchFolder()) {
  const project = new MadeUpStudy(root, scratchFolder());
  onTestFinished(() => project[Symbol.dispose]());
  return { project, loop: new LoopEngine(project.records, AGENT) };
}

async function start(contract: object) {
  const opened = open();
  await opened.loop.start({ objective: 'Improve it', gates: [CLEAR], ...contract }, () => undefined);
  return opened;
}

async function work(loop: LoopEngine, cost = 0) {
  await loop.plan({ action: 'Try' });
  return loop.trace({ summary: 'Tried', cost });
}

function means(overrides = {}) {
  const environment = { PATH: '/usr/bin:/bin', HOME: scratchFolder() };
  return {
    environment,
    actor: null,
    signal: new AbortController().signal,
    allow: () => undefined,
    ...overrides,
  };
}

const succeed = (loop: LoopEngine) => loop.decide({ decision: 'succeed' });
const goOn = (loop: LoopEngine) => loop.decide({ decision: 'continue', nextAction: 'Try harder' });

test('success needs every gate to pass in this iteration, on the files as they are', async () => {
  const { project, loop } = await start({
    gates: [{ name: 'fit', check: 'command', target: 'sh check.sh' }, CLEAR],
  });
  const clear = () => loop.report([{ gate: 'clear', passed: true, evidence: 'Read it' }]);
  project.write({ 'check.sh': 'echo score=0.5; exit 1' });
  await expect(succeed(loop)).rejects.toThrow('`fit` has not been evaluated');
  await work(loop);
  await expect(async () =>
    loop.report([{ gate: 'fit', passed: true, evidence: 'Trust me' }]),
  ).rejects.toThrow('nobody can report');
  await clear();
  await expect(goOn(loop)).rejects.toThrow('not every gate');
  expect((await loop.evaluate(means())).iterations[0]).toMatchObject({ progress: 0.75 });
  await expect(succeed(loop)).rejects.toThrow('`fit` failed');
  await expect(loop.decide({ decision: 'continue' })).rejects.toThrow('no next action');
  await goOn(loop);
  expect(project.read('study/NEXT.md')).toMatch(/Plan iteration 2.*Try harder[^]*exited with 1/);

  project.write({ 'check.sh': 'cat study/NEXT.md' });
  await work(loop);
  await loop.evaluate(means());
  await expect(succeed(loop)).rejects.toThrow('`clear` has not been evaluated');
  await clear();
  project.write({ 'check.sh': 'false' });
  await expect(succeed(loop)).rejects.toThrow('passed before a change to `check.sh`');
  project.write({ 'check.sh': 'cat study/NEXT.md' });
  expect(await succeed(loop)).toMatchObject({ state: 'succeeded', iteration: 2 });
  await expect(goOn(loop)).rejects.toThrow('has succeeded');
});

test.for([
  [{ maxIterations: 2 }, [0.1, 0.5], 'iteration 2 is its last'],
  [{ budget: 3 }, [0.1, 0.2, 0.3], 'budget of 3 is spent'],
  [{}, [0.5, 0.1, 0.505], 'stalled'],
  [{ minProgress: 0.1 }, [0.2, 0.2, 0.3, 0.3, 0.3], 'stalled'],
])('under %j, scores of %j cannot continue, and can stop', async ([contract, scores, reason]) => {
  const { loop } = await start(contract);
  for (const [position, score] of scores.entries()) {
    if (position > 0) await goOn(loop);
    await work(loop, 1);
    await loop.report([{ gate: 'clear', passed: false, evidence: 'Not yet', score }]);
  }
  await expect(goOn(loop)).rejects.toThrow(reason);
  expect(await loop.decide({ decision: 'stop' })).toMatchObject({ state: 'stopped' });
});

test('the steps keep their order, the contract holds, and a trace has the runs of the ledger', async () => {
  const { project, loop } = await start({ capabilities: ['Network'] });
  await expect(loop.start({ objective: 'Easier', gates: [CLEAR] }, () => undefined)).rejects.toThrow(
    'still running',
  );
  expect(() => loop.trace({ summary: 'Done' })).toThrow('Plan iteration 1');
  expect(() => loop.plan({ action: 'Rent', capabilities: ['gpu'] })).toThrow('may not use “gpu”');
  await loop.plan({ action: 'Fetch', capabilities: ['network'] });
  const run = await project.run({ status: 'failed' });
  expect((await loop.trace({ summary: 'All went well' })).iterations[0].traces[0].runs).toEqual([run]);
  await expect(loop.evaluate(means())).rejects.toThrow('cannot run the gate “clear”');
  await loop.report([{ gate: 'clear', passed: true, evidence: 'Read it' }]);
  expect(await loop.trace({ summary: 'Rewrote it' })).toMatchObject({ phase: 'evaluate' });
});

test('a command that is refused gives no verdict, and one from another machine is marked', async () => {
  const { project, loop } = await start({ gates: [{ name: 'fit', check: 'command', target: 'true' }] });
  await work(loop);
  const foreign: boolean[] = [];
  const allow = (_command, isForeign) => {
    foreign.push(isForeign);
    throw new Problem('toolDenied');
  };
  for (const each of [loop, open(project.records.root).loop]) {
    await expect(each.evaluate(means({ allow }))).rejects.toThrow('did not approve');
  }
  expect(foreign).toEqual([false, true]);
  expect(loop.status().phase).toBe('evaluate');
});

test('a result that is out of date fails its reproduce gate, without being reproduced', async () => {
  const { project, loop } = await start({
    gates: [{ name: 'again', check: 'reproduce', target: './fit.json' }],
  });
  await project.run({ reads: { 'a.csv': '1' }, writes: { 'fit.json': '{}' } });
  project.write({ 'a.csv': '22' });
  await work(loop);
  expect((await loop.evaluate(means())).iterations[0].verdicts).toMatchObject([
    { passed: false, evidence: expect.stringContaining('a.csv') },
  ]);
});

test('a gate that read a secret is not quoted in the ledger', async () => {
  const { project, loop } = await start({
    gates: [{ name: 'fit', check: 'command', target: 'cat secrets.txt' }],
  });
  project.write({ 'secrets.txt': 'Patient 17' });
  await work(loop);
  expect((await loop.evaluate(means())).iterations[0].verdicts).toMatchObject([
    { passed: true, evidence: expect.not.stringContaining('Patient') },
  ]);
});
