import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { ledgerOf, shell } from '../provenance/support.ts';
import { button, pane } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { FIGURE, inspect, openProject, recordPipeline, review } from './provenance-support.ts';

describe.skipIf(lacks('chromium', 'python', 'strace'))('the Records view', () => {
  test('frees space after showing how much, restricts files, and finds damage', async () => {
    const sandbox = new Sandbox();
    for (const bytes of [5000, 10]) await shell(sandbox, `head -c ${bytes} /dev/zero > out.bin`);
    const { page, server, projectId, sidebar, dialog } = await openProject(sandbox);
    await button(sidebar, 'Records').click();
    const view = pane(page, 'Records');
    await button(view, 'Free space…').click();
    await dialog.getByText('No copy of that age').waitFor();
    await dialog.getByLabel('Remove versions').selectOption({ label: 'Of any age' });
    await dialog.getByText('This removes 1 copy, and frees 5 kB').waitFor();
    expect((await server.api.provenance.diskUse({ projectId })).prunableBytes).toBe(5000);
    await review(page, 'prune');
    await button(dialog, 'Remove').click();
    await view.getByText('Removed 1 copy, and freed 5 kB').waitFor();
    await view.getByText('0 bytes', { exact: true }).waitFor();

    for (const pattern of ['患者', '**/*.dcm']) {
      await view.getByLabel('pattern to restrict').fill(pattern);
      await page.keyboard.press('Enter');
      await button(view, `Stop restricting ${pattern}`).waitFor();
    }
    await button(view, 'Stop restricting **/*.dcm').click();
    await view.getByLabel('Largest file').fill('2.5');
    await page.keyboard.press('Enter');
    await expect
      .poll(() => server.api.provenance.policy({ projectId }))
      .toEqual({ restricted: ['患者'], maxStoredBytes: 2.5 * 1024 * 1024 });

    await button(view, 'Verify').click();
    await view.getByText('The records are whole.').waitFor();
    const [head] = Object.values((await server.api.provenance.verify({ projectId })).heads);
    await view.getByText(head).waitFor();
    await review(page, 'records');
    writeFileSync(ledgerOf(sandbox), readFileSync(ledgerOf(sandbox), 'utf8').replace('-c 5000', '-c 6000'));
    await button(view, 'Verify').click();
    await view.getByRole('alert').getByText('was changed after it was written').waitFor();
  });

  test('exports without the secrets, and imports what the browser downloaded', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    sandbox.write({ '.env': 'KEY=hidden\n' });
    const { page, sidebar, dialog } = await openProject(sandbox);
    const exportTo = async (name: string) => {
      await button(dialog, 'Export').click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        button(dialog, 'Download').click(),
      ]);
      const file = path.join(sandbox.root, name);
      await download.saveAs(file);
      await button(dialog, 'Done').click();
      return { file, entries: unzipSync(readFileSync(file)) };
    };

    await button(await inspect(page, FIGURE), 'Export evidence').click();
    await dialog.getByText('Title, author and licence').click();
    await dialog.getByLabel('Title').fill('Rates at 25 °C');
    await review(page, 'export-evidence');
    const crate = Object.entries((await exportTo('crate.zip')).entries);
    const [, metadata] = crate.find(([name]) => name.endsWith('ro-crate-metadata.json'));
    expect(Buffer.from(metadata).toString()).toContain('Rates at 25 °C');

    await button(sidebar, 'Records').click();
    await button(page, 'Export…').click();
    await dialog.getByText('Secrets (1)').click();
    await dialog.getByText('.env').waitFor();
    await review(page, 'export');
    const archive = await exportTo('archive.zip');
    expect(Object.keys(archive.entries).filter((name) => name.endsWith('.env'))).toEqual([]);

    await button(sidebar, 'Import a project').click();
    const choose = async (file: string) => {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        button(dialog, 'Choose an archive').click(),
      ]);
      await chooser.setFiles(file);
    };
    await choose(path.join(sandbox.project, 'plot.py'));
    await dialog.getByRole('alert').getByText(/ZIP/).waitFor();
    await review(page, 'import');
    await choose(archive.file);
    await dialog.getByText('was imported').waitFor();
    await review(page, 'imported');
    await button(dialog, 'Open the project').click();
    await button(sidebar, 'Runs').click();
    await pane(page, 'Runs').getByText('2 runs').waitFor();
  });
});
