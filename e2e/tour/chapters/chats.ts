import { writeFileSync } from 'node:fs';
import { transcriptFile } from '../../../main/sessions/session-record.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { startSite } from '../../browser/site.ts';
import { ask, composer } from '../../support/browser.ts';
import { PENGUINS } from '../../support/penguins.ts';
import { findChromium } from '../../support/requirements.ts';
import { bash } from '../../support/scripted-model.ts';
import { storeSession } from '../../support/stored-session.ts';
import { chapter } from '../chapter.ts';
import { chatPane, type Stage } from '../stage.ts';

const tool = (id: string, call: object) => ({ type: 'tool', call: { id, status: 'completed', ...call } });
const CHANGE = {
  path: 'fit.py',
  patch: '@@ -1,2 +1,2 @@\n import numpy as np\n-degree = 1\n+degree = 2\n',
  added: 1,
  removed: 1,
};
const STEPS = { 'Read the data': 'completed', 'Fit a parabola': 'in_progress', 'Draw it': 'pending' };

/** One of each kind of row. */
const WORK = [
  { type: 'turn_started', text: 'Would a parabola fit better?', model: 'lab/m1' },
  { type: 'plan', entries: Object.entries(STEPS).map(([text, status]) => ({ text, status })) },
  { type: 'text', channel: 'reasoning', delta: 'The residuals bend.' },
  tool('read', { kind: 'read', title: 'fit.py', paths: ['fit.py'] }),
  tool('edit', { kind: 'edit', title: 'fit.py', changes: [CHANGE] }),
  tool('run', {
    kind: 'execute',
    title: 'bash',
    command: 'python3 fit.py',
    status: 'failed',
    exitCode: 1,
    output: "KeyError: 'Flipper Length'",
  }),
  { type: 'subagent', id: 'sub', title: 'Check the column names', state: 'completed' },
  {
    type: 'text',
    channel: 'answer',
    delta:
      'The [column](https://example.org) has a unit:\n\n```python\nx = birds["Flipper Length (mm)"]  # 342\n```',
  },
  { type: 'turn_ended', outcome: 'failed', problem: new Problem('planChangesNothing').report },
];

function storeWork(root: string): void {
  storeSession(root, 'ses_work', [], { title: 'A parabola' });
  const stamp = { turn: 'trn_1', time: '2024-04-09T10:00:00.000Z' };
  const lines = WORK.map((event, index) => `${JSON.stringify({ ...event, ...stamp, seq: index + 1 })}\n`);
  writeFileSync(transcriptFile(root, 'ses_work'), lines.join(''));
}

async function newChat(stage: Stage) {
  const chat = await stage.bench.chat();
  await stage.show(chatPane(chat.sessionId));
  await composer(stage.page).waitFor();
  return chat;
}

async function answered(stage: Stage) {
  const chat = await newChat(stage);
  await chat.send(PENGUINS.question);
  await chat.decide('once');
  await stage.sees('Run this command?');
  await chat.decide('once');
  await chat.finished();
  return chat;
}

export const chats = chapter({
  name: 'chats',
  needs: ['pandas'],
  async prepare(stage) {
    stage.sandbox.write(PENGUINS.files);
    stage.bench.model.on(PENGUINS.question, ...PENGUINS.steps);
    await stage.openProject('Penguins');
  },
  scenes: {
    async 'chat-and-figure'(stage) {
      const { sessionId } = await answered(stage);
      await stage.show(chatPane(sessionId), stage.viewPane('file', { path: 'fit.png', madeByOpen: true }));
      await stage.sees('Show in the chat');
      await stage.sees('Penguins measured');
      await stage.draws('[role=log] img[src]');
    },
    async 'chat-approval'(stage) {
      stage.sandbox.write({ 'fit.py': 'import json\n\nimport pandas\n' });
      await (await newChat(stage)).send(PENGUINS.question);
      await stage.sees('Make this change?');
      await ask(stage.page, 'Then colour the points by island');
      await stage.sees('Queued until');
    },
    async 'chat-question'(stage) {
      const request = { changes: { agentIdleSeconds: 900 }, reason: 'Fits take long.' };
      stage.bench.model.on('Stay awake', { call: ['benchtop_settings_request', request] });
      await (await newChat(stage)).send('Stay awake between the fits');
      await stage.sees('The agent asks');
    },
    async 'chat-plan'(stage) {
      stage.bench.model.on('Plan it', { say: '1. Drop incomplete rows.\n2. Fit a line for each species.' });
      await (await newChat(stage)).say('Plan it first', { mode: 'plan' });
      await stage.sees('Carry out this plan');
    },
    async 'chat-mention'(stage) {
      await newChat(stage);
      await composer(stage.page).pressSequentially('/');
      await stage.draws('[role=option]');
    },
    'chat-models': (stage) => newChat(stage).then(() => stage.press('m1')),
    async 'chat-work'(stage) {
      storeWork(stage.sandbox.project);
      await stage.show(chatPane('ses_work'));
      await stage.press(/^Edit/);
      await stage.sees('degree = 2');
      await stage.page.keyboard.press('ControlOrMeta+f');
      await stage.page.keyboard.type('column');
    },
    async 'chat-goal'(stage) {
      await newChat(stage);
      await ask(stage.page, '/goal Find what predicts body mass');
      await stage.press('Edit the goal');
    },
    async notices(stage) {
      stage.bench.model.on('Count', bash('wc penguins.json'));
      for (const text of ['Count the birds', 'Count the islands']) {
        await (await stage.bench.chat()).send(text);
      }
      await stage.sees('Needs your approval');
    },
    async conversations(stage) {
      const turn = { ask: 'Fit the kinetics', command: 'python kinetics.py', answer: 'Vmax is 212.7.' };
      storeSession(stage.sandbox.project, 'ses_a', [turn], { title: 'Enzyme kinetics' });
      storeSession(stage.sandbox.project, 'ses_b', [{ ask: '酵素の kinetics を比較' }], {
        title: '反応速度',
      });
      await stage.view('conversations');
      await stage.page.getByLabel('Search every').fill('kinet');
      await stage.draws('mark');
    },
    async browser(stage) {
      const site = await startSite();
      await stage.api.settings.update({ approval: 'full', browserPath: findChromium() });
      stage.bench.model.on(
        'Get the samples',
        { call: ['benchtop_browser_open', { url: site.origin }] },
        { call: ['benchtop_browser_handover', { request: 'Enter your password for the lake samples.' }] },
      );
      await (await newChat(stage)).send('Get the samples');
      await stage.sees('Hand back');
      await stage.page.getByRole('tab', { name: 'Browser' }).click();
      await stage.draws('img[alt="The page, live"]');
    },
  },
});
