import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Evaluation } from '../main/research/evaluation/evaluation.ts';
import { gradeAnswer } from '../main/research/evaluation/grading.ts';
import { comparableScores, grade } from '../main/research/evaluation/scores.ts';
import { promptOf, type Task } from '../main/research/evaluation/task.ts';
import { TASKS } from '../main/research/evaluation/tasks.ts';
import { startModel, useModel } from './support/model-setup.ts';
import { Sandbox } from './support/sandbox.ts';

function answer({ questions }: Task, changes = {}): string {
  const right = Object.entries(questions).map(([field, each]) => [field, each.correct ?? each.allCorrect]);
  return JSON.stringify({ ...Object.fromEntries(right), ...changes });
}

test.for(TASKS)('$id shows every value that is accepted, and cannot be passed by position', (task) => {
  expect(gradeAnswer(task, answer(task))).toEqual({ verdict: 'passed', score: 1, fields: [] });
  const questions = Object.entries(task.questions);
  for (const option of questions.flatMap(([, { options }]) => options)) {
    expect(promptOf(task)).toContain(`"${option}"`);
  }
  for (const place of [0, -1]) {
    const picks = questions.map(([field, { options, correct }]) => {
      const pick = options.toSorted().at(place);
      return [field, correct ? pick : [pick]];
    });
    expect(gradeAnswer(task, JSON.stringify(Object.fromEntries(picks))).verdict).toBe('wrong');
  }
});

test('an answer is graded by its fields, and a malformed one scores nothing', () => {
  const [task] = TASKS;
  const graded = (text: string) => Object.values(gradeAnswer(task, text)).flat();
  const fenced = `Here:\n\`\`\`json\n${answer(task, { evidence: ['S2', 'S1'], why: 'Both are sound.' })}\n\`\`\``;
  expect(graded(fenced)).toEqual(['passed', 1]);
  expect(graded(answer(task, { evidence: ['S1', 'S2', 'S3'] }))).toEqual(['wrong', 2 / 3, 'evidence']);
  expect(graded(answer(task, { status: 'mixed', evidence: 'S1', next: undefined }))).toEqual([
    'malformed',
    0,
    'status',
    'evidence',
    'next',
  ]);
  for (const text of ['conflicted', '}{', answer(task).slice(0, -1), answer(task).repeat(2)]) {
    expect(graded(text)).toEqual(['malformed', 0]);
  }
  expect(graded(' \n')).toEqual(['missing', 0]);
});

test('missing answers stay in the denominator, and another suite is neither graded nor compared', () => {
  const { project } = new Sandbox();
  const [a, b] = ['a', 'evaluations/b/'].map((name) => new Evaluation(project, name));
  for (const each of [a, b]) each.create();
  expect(() => a.create()).toThrow('exists already');
  for (const name of ['../a', '..', '']) expect(() => new Evaluation(project, name)).toThrow('name');
  writeFileSync(a.file(`answers/${TASKS[0].id}.txt`), `\uFEFF${answer(TASKS[0])}\r\n`);
  expect(grade(a)).toMatchObject({ mean: 1 / 8, strictPassRate: 1 / 8, seconds: null, cost: null });
  expect(() => comparableScores([a, b])).toThrow('b has no scores');
  const { suite } = grade(b);
  expect(comparableScores([a, b]).map(({ mean }) => mean)).toEqual([1 / 8, 0]);
  for (const file of [b.file('run.json'), b.file('scores.json')]) {
    writeFileSync(file, readFileSync(file, 'utf8').replace(suite, 'f'.repeat(64)));
  }
  expect(() => grade(b)).toThrow('made for other tasks');
  expect(() => comparableScores([a, b])).toThrow('different suites');
  using _claim = a.claim();
  expect(() => a.claim()).toThrow('Another command');
});

test('OpenCode gets each task once, in a fresh context, and a run goes on after an outage', async () => {
  const [sandbox, model] = [new Sandbox(), await startModel()];
  const { api } = await sandbox.serve();
  await useModel(api, model);
  const script = (at: number, step) => model.on(TASKS[at].situation.slice(0, 40), step);
  TASKS.forEach((task, at) => script(at, { say: answer(task) }));
  script(1, { say: 'It is D3.' });
  script(2, { fail: { status: 400, message: 'The provider is down' } });
  script(3, { say: answer(TASKS[3], { start: ['J1'] }) });
  expect(await sandbox.run(['eval', 'run', 'lab'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/The provider is down.* goes on from late-threshold/),
  });
  const evaluation = new Evaluation(sandbox.project, 'lab');
  expect(existsSync(evaluation.file('scores.json'))).toBe(false);
  expect((await sandbox.run(['eval', 'run', 'lab', '--model', 'lab/m2'])).stderr).toContain(
    '--model (lab/m1)',
  );

  script(2, { say: answer(TASKS[2]) });
  await api.models.setDefault({ model: 'lab/m2' });
  const scores = await sandbox.json(['eval', 'run', 'lab']);
  expect(scores).toMatchObject({
    entrant: { agent: 'opencode', model: 'lab/m1' },
    mean: 6.5 / 8,
    strictPassRate: 6 / 8,
    cost: null,
    toolCalls: 0,
    edited: [],
    tasks: { 1: { verdict: 'malformed' }, 3: { verdict: 'wrong', fields: ['start'] } },
  });
  expect(scores.seconds).toBeGreaterThan(0);
  expect(JSON.parse(readFileSync(evaluation.file('scores.json'), 'utf8'))).toMatchObject(scores);
  writeFileSync(evaluation.file(`answers/${TASKS[1].id}.txt`), answer(TASKS[1]));
  expect(grade(evaluation).edited).toEqual([TASKS[1].id]);
  const contexts = model.requests.map((request) => [
    request.model,
    request.messages.filter(({ role }) => role !== 'system').length,
  ]);
  expect(contexts).toEqual(Array.from({ length: 9 }, () => ['m1', 1]));
  expect(JSON.stringify(model.requests)).not.toContain(sandbox.project);
});
