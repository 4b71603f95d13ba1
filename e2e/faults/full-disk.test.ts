import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Api } from '../../shared/api/contract.ts';
import { Conversation, notices } from '../support/conversation.ts';
import { Puppet } from '../support/puppet.ts';
import { lacks, whyNoSmallDisks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { Rig } from './rig.ts';

const PAGE = 4096;
const FULL = /disk.* is full.*Free some space/;

describe.skipIf(whyNoSmallDisks())('on a full disk', () => {
  const cleanUps = new AsyncDisposableStack();
  let rig: Rig;
  let puppet: Puppet;
  let api: Api;
  let projectId: string;
  const newChat = () => Conversation.in(api, rig.sandbox.project, { agent: 'puppet' });

  beforeAll(async () => {
    rig = cleanUps.use(new Rig(new Sandbox((cleanUp) => cleanUps.defer(cleanUp))));
    await rig.start({ hasSmallDisks: true });
    [api, projectId] = [rig.host.api, rig.projectId];
    puppet = cleanUps.use(await Puppet.join(api));
  });
  afterEach(() => rig.disks.free());
  afterAll(() => cleanUps.disposeAsync());

  test('a document that only partly fits does not replace the old one', async () => {
    const { sessionId } = await newChat();
    await api.layout.saveDraft({ sessionId, text: 'Kept' });
    rig.disks.fill('state', 4 * PAGE);
    await expect(api.layout.saveDraft({ sessionId, text: 'x'.repeat(100 * PAGE) })).rejects.toThrow(FULL);
    expect(await api.layout.draft({ sessionId })).toMatchObject({ text: 'Kept' });
  });

  test("SQLite's failure names the cause and the fix", async () => {
    rig.disks.fill('state');
    await expect(api.runs.list({ projectId })).rejects.toThrow(FULL);
  });

  test("an agent's own failure is put down to the disk", async () => {
    puppet.play = () => {
      rig.disks.fill('state');
      return { fail: 'service failure' };
    };
    expect((await (await newChat()).say('Hello')).problem?.message).toMatch(FULL);
  });

  test('half a line in the audit log does not spoil the next', async () => {
    const save = (path: string) => api.editor.save({ projectId, path, text: '', base: null });
    await save('first.txt');
    rig.disks.fill('state');
    // Enough to cross the end of the log's last page.
    for (let number = 0; number < 30; number++) await save(`${'long'.repeat(40)}-${number}.txt`);
    rig.disks.free();
    await save('last.txt');
    expect(JSON.stringify(await api.audit.list({}))).toContain('last.txt');
  });

  test('a command that could not be recorded is not shown as a run', async () => {
    const chat = await newChat();
    await chat.send('until [ -e "$HOME/go" ]; do sleep 0.05; done', { shell: true });
    await rig.until('the command', () => rig.processes(/^sleep/).length > 0);
    rig.disks.fill('state');
    rig.sandbox.folder('home/go');
    expect(notices(await chat.finished())).toEqual(['recordingFailed']);
  });

  test.skipIf(lacks('ipykernel'))('a cell that could not be recorded says so', async () => {
    const reference = { projectId, ...(await api.notebooks.create({ projectId, path: 'full.ipynb' })) };
    const edits = [{ edit: 'insert', id: 'c', after: null, type: 'code', source: 'x = 1' }];
    await api.notebooks.edit({ ...reference, edits });
    await api.notebooks.kernel({ ...reference, action: 'start' });
    await expect.poll(() => api.notebooks.running()).toMatchObject([{ kernel: { state: 'idle' } }]);
    rig.disks.fill('state');
    await api.notebooks.run({ ...reference, cellIds: ['c'] });
    await expect
      .poll(() => api.notebooks.outputs({ ...reference, cellId: 'c' }))
      .toMatchObject([{ kind: 'error', text: expect.stringMatching(FULL) }]);
  });

  test('an investigation whose failure cannot be saved shows the cause, and can be retried', async () => {
    puppet.play = () => {
      rig.disks.fill('project');
      return { say: 'A plan.' };
    };
    const { id } = await api.investigations.start({ projectId, question: 'Why?', agent: 'puppet' });
    const reference = { projectId, investigationId: id };
    const view = () => api.investigations.get(reference);
    await expect.poll(view).toMatchObject({ state: 'failed' });
    expect((await view()).problem?.message).toMatch(FULL);

    rig.disks.free();
    puppet.play = () => ({ say: 'A plan.' });
    await api.investigations.retry(reference);
    await expect.poll(view).toMatchObject({ state: 'awaiting_feedback', plan: 'A plan.' });
  });
});
