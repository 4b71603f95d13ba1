import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { fileIn, textIn } from '../files/support.ts';
import { button, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { choose, eventually } from './editor-support.ts';
import { openProject, review, treeRow } from './provenance-support.ts';

/** As from a file manager: the browser itself reads the paths. */
async function dropOn(target: Locator, files: string[]): Promise<void> {
  const { x, y } = await target.boundingBox();
  const browser = await target.page().context().newCDPSession(target.page());
  for (const type of ['dragEnter', 'dragOver', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: x + 40,
      y: y + 10,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

describe.skipIf(lacks('chromium'))('files', () => {
  test('the keyboard and the mouse make, rename, move, download and delete', async () => {
    const sandbox = new Sandbox();
    sandbox.write({
      'data/raw/酵素反応の速度の測定 2026-03-14 plate 12.csv': '1\n',
      'notes.txt': 'n',
      'taken.txt': '',
    });
    const { page, dialog } = await openProject(sandbox);
    const tree = page.getByRole('tree', { name: 'Files' });
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await treeRow(page, 'data').click();
    await treeRow(page, 'data/raw').waitFor();
    await press('ArrowRight', 'ArrowRight');
    await tree.getByText('plate 12').waitFor();
    await press('n', 'F2');
    await page.keyboard.type('taken');
    await press('Enter');
    await dialog.getByText('taken.txt already exists').waitFor();
    await screenshot(page, 'files-rename');
    await dialog.getByLabel('Name').fill('log.txt');
    await press('Enter');
    await eventually(() => tree.getByRole('treeitem', { selected: true }).innerText()).toBe('log.txt');
    await eventually(() => tree.evaluate((element) => element === document.activeElement)).toBe(true);
    await press('Shift+F10');
    await page.getByRole('menu').waitFor();
    await screenshot(page, 'files-menu');
    await choose(page, 'Move…');
    await dialog.getByLabel('Folder').fill('docs');
    await press('Enter');
    await treeRow(page, 'docs/log.txt').dragTo(treeRow(page, 'data/raw'));
    await treeRow(page, 'data/raw/log.txt').click({ button: 'right' });
    const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Download')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('n');

    await button(page, 'Add a file or folder').click();
    await choose(page, 'New file…');
    await dialog.getByLabel('Name').fill('clean.py');
    await press('Enter');
    await eventually(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe('data/raw/clean.py');
    await page.keyboard.insertText('pass');
    await treeRow(page, 'data/raw/clean.py').getByTitle('Has unsaved changes').waitFor();
    await tree.press('Delete');
    await dialog.waitFor();
    await press('Enter');
    await page.getByText('deleted or moved').waitFor();
    expect(existsSync(fileIn(sandbox, 'data/raw/clean.py'))).toBe(false);
    await button(page, 'Choose which files to show').click();
    await choose(page, 'With unsaved changes');
    await eventually(() => tree.getByRole('treeitem').allInnerTexts()).toEqual(['data', 'raw', 'clean.py']);
    await screenshot(page, 'files-unsaved');
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run('section[aria-label=Files]'));
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  });

  test('a dropped folder of 500 files is copied once, replaces nothing, and makes no versions', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'data/a.csv': 'old' });
    const folder = sandbox.folder('desk/plates');
    for (let plate = 0; plate < 500; plate += 1) writeFileSync(path.join(folder, `${plate}.csv`), `${plate}`);
    writeFileSync(path.join(folder, '../a.csv'), 'new');
    const { page } = await openProject(sandbox);
    await treeRow(page, 'data').click();
    await dropOn(treeRow(page, 'data'), [folder, path.join(folder, '../a.csv')]);
    await treeRow(page, 'data/plates').click();
    await treeRow(page, 'data/plates').and(page.locator('[aria-expanded=true]')).waitFor();
    await page.getByText('Adding files').waitFor({ state: 'detached', timeout: 90_000 });
    expect(readdirSync(fileIn(sandbox, 'data'))).toEqual(['a 2.csv', 'a.csv', 'plates']);
    expect(readdirSync(fileIn(sandbox, 'data/plates'))).toHaveLength(500);
    expect(['a.csv', 'a 2.csv', 'plates/499.csv'].map((name) => textIn(sandbox, `data/${name}`))).toEqual([
      'old',
      'new',
      '499',
    ]);
    await treeRow(page, 'data/plates/0.csv').waitFor();
    expect(await page.getByRole('treeitem').count()).toBeLessThan(80);
    expect(existsSync(fileIn(sandbox, '.benchtop/ledger'))).toBe(false);
  });

  test('a search explains a bad pattern, and a hit opens the editor on it', async () => {
    const sandbox = new Sandbox();
    sandbox.write({
      'analysis/酵素反応の速度 2026/report.md': `${'filler\n'.repeat(300)}酵素🧪 の最大速度 Vmax は 212.7\n`,
      'fit.py':
        'def rate(substrate_concentration, michaelis_constant, vmax):\n    return vmax * s / (km + s)\n',
    });
    const { page } = await openProject(sandbox);
    await button(page, 'Search in files').click();
    const field = page.getByRole('textbox', { name: 'Search in files' });
    await button(page, 'Regular expression').click();
    await field.fill('(vmax');
    await page.getByRole('alert').getByText('unclosed group').waitFor();
    await field.fill('v.ax');
    await page.getByText('3 matches in 2 files').waitFor();
    await review(page, 'search');
    await page.getByRole('treeitem', { name: '212.7' }).click();
    const pane = page.getByRole('tabpanel', { name: 'report.md' });
    await pane.locator('.view-line', { hasText: '212.7' }).waitFor();
    await screenshot(page, 'search-hit');
    await page.keyboard.insertText('V');
    await button(pane, 'Save').click();
    await eventually(() => textIn(sandbox, 'analysis/酵素反応の速度 2026/report.md')).toMatch(
      /\n酵素🧪 の最大速度 V は 212.7\n$/,
    );
  });
});
