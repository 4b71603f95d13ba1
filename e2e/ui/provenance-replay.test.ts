import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { read, record, shell } from '../provenance/support.ts';
import { button, naturalWidth, pane } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import {
  FIGURE,
  frontPane,
  inspect,
  openProject,
  rates,
  RAW,
  recordPipeline,
  review,
  treeRow,
} from './provenance-support.ts';

describe.skipIf(lacks('chromium', 'python', 'strace', 'bubblewrap'))('making results again', () => {
  test('changed data marks its results, and a rebuild mends them', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    const { page, sidebar, dialog } = await openProject(sandbox);
    await treeRow(page, 'results').waitFor();
    sandbox.write({ [RAW]: rates(99) });
    await treeRow(page, 'results').getByLabel('1 result is out of date').waitFor();
    await treeRow(page, 'clean.csv').getByLabel('Out of date').waitFor();

    const inspector = await inspect(page, FIGURE);
    await inspector.getByText(`because of changes to ${RAW}`).waitFor();
    await inspector.getByText(/^Python 3/i).click();
    await inspector.getByText('of memory').waitFor();
    await inspector.getByText('What it printed').click();
    await inspector.getByText('plotted 4 rates').waitFor();
    await review(page, 'inspector');

    await button(inspector, 'Rebuild').click();
    await button(dialog, 'Run 2 steps').waitFor();
    expect(await dialog.locator('pre').allInnerTexts()).toEqual(['sh clean.sh', 'python3 plot.py']);
    await review(page, 'rebuild-plan');
    await button(dialog, 'Run 2 steps').click();
    await pane(page, 'Rebuild').getByText('Finished. 2 steps ran again.').waitFor();
    await sidebar.getByText('out of date').waitFor({ state: 'detached' });
    expect(read(sandbox, FIGURE)).toContain('height="99"');
    await review(page, 'rebuilt');
    await button(frontPane(page), FIGURE).click();
    await inspector.getByText('Current').waitFor();
  });

  test('rebuilding everything warns of a hand edit, and shows why a step failed', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    sandbox.write({ 'clean.csv': 'a,1\n', [RAW]: 'a,many\n' });
    const { page, sidebar, dialog } = await openProject(sandbox);
    await (await inspect(page, 'clean.csv')).getByText('edited after the run').waitFor();
    await sidebar.getByRole('button', { name: /^\d results? (is|are) out of date/ }).click();
    await button(page, 'Rebuild all').click();
    await dialog.getByText('edited by hand, and will be replaced').waitFor();
    await button(dialog, 'Run 2 steps').click();
    await frontPane(page).getByRole('alert').getByText('failed with exit code 1').waitFor();
    await frontPane(page).getByRole('log').getByText('ValueError').waitFor();
    await review(page, 'rebuild-failed');
  });

  test('a verdict is stored, and opens again on a new host', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    const { page, server, dialog } = await openProject(sandbox);
    const inspector = await inspect(page, FIGURE);
    await button(inspector, 'Reproduce').click();
    await dialog.getByText('A sandbox keeps them').waitFor();
    await dialog
      .getByLabel('Numbers count as the same')
      .selectOption({ label: 'At most 1 part in 1 million' });
    await review(page, 'reproduce-plan');
    await button(dialog, 'Run 2 steps').click();
    await page.getByText('Reproduced exactly').waitFor();
    await page.getByRole('tab', { name: 'Reproduction' }).press('Delete');

    server.child.kill();
    await server.finished;
    await sandbox.serve({ port: Number(new URL(server.url).port) });
    await page.reload();
    await (await inspect(page, FIGURE)).getByText('Identical').waitFor();
    await button(inspector, 'Show the result').click();
    await page.getByText('Reproduced exactly').waitFor();
    await page.getByText('At most 1 part in 1 million').waitFor();
    await page.getByText('bubblewrap, with no network').waitFor();
  });

  test('an unseeded script comes out differently, with both versions shown', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    const draw =
      "import random\nfor name in 'abcd': print(f'{name},{random.randint(10, 290)}')\nprint('e,0')";
    sandbox.write({ 'draw.py': draw });
    await shell(sandbox, 'python3 draw.py > clean.csv');
    await record(sandbox, ['python3', 'plot.py']);
    const { page, dialog } = await openProject(sandbox);
    await button(await inspect(page, FIGURE), 'Reproduce').click();
    await dialog.getByLabel('Allow the network').check();
    await button(dialog, 'Run 2 steps').click();
    await page.getByText('It came out differently').waitFor();
    for (const side of ['Recorded', 'Made again']) {
      expect(await naturalWidth(page.getByRole('img', { name: `${FIGURE}: ${side}` }))).toBe(480);
    }
    await page.getByText('Compare the two').last().click();
    await frontPane(page).locator('mark').first().waitFor();
    await page.getByText('with the network allowed').waitFor();
    await review(page, 'different');
  });

  test('a date is a mere detail, and a missing program a failure', async () => {
    const sandbox = new Sandbox();
    const tools = sandbox.folder('tools');
    writeFileSync(`${tools}/fit`, '#!/bin/sh\necho 212.7\n', { mode: 0o755 });
    await shell(sandbox, '(date -u +%FT%T.%NZ; echo Vmax 212.7) > report.txt');
    await shell(sandbox, `${tools}/fit > fit.txt`);
    rmSync(`${tools}/fit`);
    const { page, dialog } = await openProject(sandbox);
    const reproduce = async (file: string) => {
      await button(await inspect(page, file), 'Reproduce').click();
      await button(dialog, 'Run 1 step').click();
    };
    await reproduce('report.txt');
    await page.getByText('differs only in dates').waitFor();
    await review(page, 'equivalent');
    await reproduce('fit.txt');
    await page.getByText('It could not be made again').waitFor();
    await frontPane(page).getByRole('log').getByText('No such file').waitFor();
    await review(page, 'failed');
  });

  test('names a package whose version has changed', async () => {
    const sandbox = new Sandbox();
    const install = (version: string) =>
      sandbox.write({
        '.venv/site-packages/kinetics/__init__.py': `__version__ = '${version}'\n`,
        [`.venv/site-packages/kinetics-${version}.dist-info/METADATA`]: `Name: kinetics\nVersion: ${version}\n`,
        [`.venv/site-packages/kinetics-${version}.dist-info/RECORD`]: 'kinetics/__init__.py,,\n',
      });
    install('1.0');
    await shell(sandbox, 'PYTHONPATH=.venv/site-packages python3 -c "import kinetics; print(1)" > fit.txt');
    rmSync(`${sandbox.project}/.venv`, { recursive: true });
    install('2.10');
    const { page, dialog } = await openProject(sandbox);
    await button(await inspect(page, 'fit.txt'), 'Reproduce').click();
    await button(dialog, 'Run 1 step').click();
    await page.getByRole('row', { name: /kinetics.* 1\.0 2\.10/ }).waitFor();
    await review(page, 'packages');
  });

  test('progress survives a reload and a closed pane, and can be cancelled', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'seconds.txt': '0' });
    await shell(sandbox, 'echo fitting the model; sleep $(cat seconds.txt); cp seconds.txt fit.txt');
    sandbox.write({ 'seconds.txt': '600' });
    const { page, sidebar, dialog } = await openProject(sandbox);
    await button(await inspect(page, 'fit.txt'), 'Rebuild').click();
    await button(dialog, 'Run 1 step').click();
    const output = page.getByRole('log').getByText('fitting the model');
    await output.waitFor();
    await page.getByRole('tab', { name: 'Rebuild' }).press('Delete');
    await page.reload();
    await sidebar.getByRole('button', { name: 'Rebuilding…' }).click();
    await output.waitFor();
    await review(page, 'rebuilding');
    await button(page, 'Cancel').click();
    await page.getByText('Cancelled. The steps that had finished').waitFor();
    expect(read(sandbox, 'fit.txt')).toBe('0');
  });
});
