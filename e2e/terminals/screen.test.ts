import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

test('`screen` arranges panes with no window open, and `term` reaches them', async () => {
  const sandbox = new Sandbox();
  await sandbox.serve();
  const { id: session } = await sandbox.json(['session', 'new', '--directory', '.']);
  const run = ['--run', 'benchtop screen add --here --new && echo added-$((1 + 1))'];
  const { screen, panes } = await sandbox.json([
    'screen',
    'create',
    session,
    '--sessions',
    '1',
    '--name',
    'Fit',
    ...run,
  ]);
  expect(panes).toHaveLength(3);
  await expect.poll(async () => (await sandbox.json(['term', 'read', panes[2]])).text).toContain('added-2');

  const { pane } = await sandbox.json(['screen', 'add', 'main', session]);
  expect(await sandbox.json(['term', 'read', pane])).toMatchObject({ text: '' });
  const kinds = ['chat', 'chat', 'terminal', 'chat'].map((kind) => ({ kind }));
  expect(await sandbox.json(['screen', 'list'])).toMatchObject([
    { id: 'main', active: false, panes: [{ pane, kind: 'chat' }] },
    { id: screen, name: 'Fit', active: true, panes: kinds },
  ]);
  expect((await sandbox.run(['screen', 'show', 'Main'])).stdout).toContain(`${pane}  chat  ${session}`);

  for (const [args, complaint] of [
    [['close', 'nowhere'], 'There is no Screen nowhere'],
    [['add', '--here', '--terminal'], 'only in a terminal'],
    [['add', screen], "Give a session's id, --new or --terminal"],
    [['new', 'ses_absent', '--terminals', '1'], 'ses_absent'],
  ] as const) {
    expect(await sandbox.run(['screen', ...args])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(complaint),
    });
  }
  await sandbox.json(['screen', 'close', screen]);
  expect(await sandbox.json(['screen', 'ls'])).toMatchObject([{ id: 'main', active: true }]);
  expect(await sandbox.json(['term', 'ls'])).toHaveLength(1);
});
