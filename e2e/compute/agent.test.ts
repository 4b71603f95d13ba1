import { describe, expect, test } from 'vitest';
import { answerOf } from '../../shared/domain/transcript.ts';
import { Conversation } from '../support/conversation.ts';
import { Lab } from '../support/lab.ts';
import { startModel, useModel } from '../support/model-setup.ts';
import { lacks } from '../support/requirements.ts';

describe.skipIf(lacks('ssh'))("an agent's job", () => {
  const lab = new Lab('ssh');

  test('waits for a person even when unattended, and its agent is told of the end', async () => {
    const model = await startModel();
    await useModel(lab.api, model);
    const project = await lab.project({ 'raw.csv': 'row\n', '.env': 'A=1' });
    const gate = project.gate();
    const command = `${gate.wait}; cat raw.csv .env > joined.txt; echo rows={n}`;
    model.on(
      'Fit it',
      { call: ['benchtop_job_submit', { machine: 'lab', command, grid: { n: [2] } }] },
      { say: (result) => result },
    );
    const chat = await Conversation.in(lab.api, project.root);
    await chat.send('Fit it', { unattended: true });

    const approval = await chat.nextApproval();
    expect(approval.decisions).toEqual(['once', 'deny']);
    expect(approval.title).toMatch(/Run on lab.*Time limit: 1h.*Cost ceiling.*\.env.*RESTRICTED.*raw\.csv/s);
    await chat.decide('once');
    const questions = () => lab.api.questions.list({ sessionId: chat.sessionId });
    await expect.poll(questions).toMatchObject([{ message: expect.stringContaining('.env') }]);
    expect(await lab.api.jobs.list({ projectId: project.projectId })).toEqual([]);
    await lab.api.questions.answer({ questionId: (await questions())[0].id, answers: {} });
    const { job } = JSON.parse(answerOf(await chat.finished()));

    model.on('has ended: completed', { call: ['benchtop_job_status', { job }] }, { say: (result) => result });
    gate.open();
    await expect.poll(async () => (await chat.lastTurn()).from?.job).toBe(job);
    const { arms } = JSON.parse(answerOf(await chat.finished()));
    expect(arms).toMatchObject([{ state: 'completed', outputs: ['joined.txt'], metrics: { rows: 2 } }]);
    const { run } = await lab.api.provenance.trace({ projectId: project.projectId, path: 'joined.txt' });
    expect(run.session).toBe(chat.sessionId);

    const inShell = { cwd: project.root, env: { BENCHTOP_AGENT: 'opencode' } };
    const refused = await lab.sandbox.run(['record', '--on', 'lab', '--yes', '--', 'true'], inShell);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('job_submit') });
  });
});
