import { test } from 'vitest';
import { button, openPage, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { bash, write } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';
import { choose, eventually } from './editor-support.ts';

test.skipIf(lacks('chromium'))("the tree narrows to what one chat's runs and edits made", async () => {
  const { sandbox, server, model, chat: newChat } = await startWorkbench();
  sandbox.write({ 'raw.csv': '1\n', 'out/by-hand.txt': '' });
  model.on('count', write('count.sh', 'wc -l < raw.csv > out/count.txt\n'), bash('sh count.sh'), {
    say: 'Done.',
  });
  const chat = await newChat();
  await chat.say('count', { unattended: true });
  const page = await openPage(sandbox, server.link);
  await button(page, 'Choose which files to show').click();
  await choose(page, 'Made by: count');
  await eventually(() => page.getByRole('treeitem').allInnerTexts()).toEqual([
    'out',
    'count.txt',
    'count.sh',
  ]);
  await screenshot(page, 'files-session');
  await button(page, 'Show all files').click();
  await page.getByRole('treeitem', { name: 'raw.csv' }).waitFor();
});
