import { describe, expect, test } from 'vitest';
import { read, record, shell } from '../provenance/support.ts';
import { button, naturalWidth, pane } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import {
  FIGURE,
  frontPane,
  inspect,
  viewFromTree,
  openProject,
  rates,
  RAW,
  recordPipeline,
  review,
} from './provenance-support.ts';

describe.skipIf(lacks('chromium', 'python', 'strace'))("a file's history", () => {
  test('shows what changed in a table and a figure, and restores a version', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    sandbox.write({ [RAW]: rates(280) });
    const { page } = await openProject(sandbox);
    await button(await inspect(page, 'clean.csv'), 'What changed').click();
    const history = pane(page, 'History of 酵素 rates.csv');
    await expect.poll(() => history.locator('mark').allInnerTexts()).toEqual(['76', '280']);
    await review(page, 'history-text');
    await button(history, 'Restore').click();
    await history.getByText('now has the content of version 1').waitFor();
    expect(read(sandbox, RAW)).toBe(rates(76));
    await history.getByRole('button', { name: /^Version 2/ }).click();
    await button(history, 'Restore').click();
    await history.getByRole('button', { name: /^Version 4 Present Restored/ }).waitFor();
    expect(read(sandbox, RAW)).toBe(rates(280));

    await button(await inspect(page, FIGURE), 'History').click();
    await frontPane(page).getByRole('img', { name: 'Version 1 (present)' }).waitFor();
    sandbox.write({ 'clean.csv': 'a,280\nb,30\n' });
    await record(sandbox, ['python3', 'plot.py']);
    for (const name of [`${FIGURE}: Version 1`, `${FIGURE}: Version 2 (present)`]) {
      expect(await naturalWidth(page.getByRole('img', { name, exact: true }))).toBe(480);
    }
    await review(page, 'history-image');
  });

  test('brings back a deleted file, and explains a version with no copy', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'notes.txt': 'keep me\n', '.env': 'KEY=first\n' });
    await shell(sandbox, 'cat notes.txt .env | wc -l > count.txt');
    await shell(sandbox, 'rm notes.txt; echo KEY=second > .env');
    const { page } = await openProject(sandbox);
    const inspector = await inspect(page, '.env');
    await button(inspector, 'History').click();
    await frontPane(page)
      .getByRole('button', { name: /^Version 1 No copy/ })
      .click();
    await frontPane(page).getByText('Only the fingerprint of this version').waitFor();
    expect(await button(frontPane(page), 'Restore').count()).toBe(0);

    await viewFromTree(page, '.env');
    await button(inspector, 'notes.txt').click();
    await frontPane(page).getByText('The file was deleted at this point').waitFor();
    await button(page, 'Show the version before').click();
    await button(frontPane(page), 'Restore').click();
    await frontPane(page).getByText('now has the content').waitFor();
    expect(read(sandbox, 'notes.txt')).toBe('keep me\n');
  });
});
