import { describe, expect, test } from 'vitest';
import { AgentShell, shell } from '../provenance/support.ts';
import { button, pane } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { openProject, recordPipeline, review } from './provenance-support.ts';

describe.skipIf(lacks('chromium', 'python', 'strace'))('the Runs view', () => {
  test('searches, filters and pages', async () => {
    const sandbox = new Sandbox();
    const { page, server, projectId, sidebar } = await openProject(sandbox);
    await server.api.sessions.create({ id: 'ses_1', projectId, title: 'Plate counts' });
    await button(sidebar, 'Runs').click();
    const view = pane(page, 'Runs');
    await view.getByText('No runs yet').waitFor();
    await using agent = new AgentShell(sandbox);
    for (let n = 0; n < 52; n++) await agent.run(`echo ${n} > plate-${n}.txt`);
    await recordPipeline(sandbox);
    await shell(sandbox, 'echo no such column >&2; exit 3');
    const rows = view.getByRole('region', { name: 'Runs', exact: true }).getByRole('button');

    await view.getByLabel('Show runs that wrote nothing').check();
    await view.getByText('55 runs · page 1 of 2').waitFor();
    await expect.poll(() => rows.count()).toBe(50);
    await rows.getByText('python3 plot.py').click();
    await view.getByRole('log').getByText('plotted 4 rates').waitFor();
    await review(page, 'run');
    await button(view, 'All runs').click();
    await review(page, 'runs');
    await button(view, 'Older runs').click();
    await expect.poll(() => rows.count()).toBe(5);
    await view.getByLabel('Chat').selectOption({ label: 'Plate counts (52)' });
    await view.getByText('52 runs · page 1 of 2').waitFor();
    await view.getByRole('searchbox').pressSequentially('plate-17');
    await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining('echo 17')]);
    await view.getByRole('searchbox').fill('nothing like it');
    await button(view, 'Clear the search and filters').click();
    await view.getByLabel('Status').selectOption({ label: 'Failed (1)' });
    await expect.poll(() => rows.count()).toBe(1);
    await rows.click();
    await view.getByText('exit code 3').waitFor();
  });

  test("follows a running command's output to its end", async () => {
    const sandbox = new Sandbox();
    const { page, sidebar } = await openProject(sandbox);
    await button(sidebar, 'Runs').click();
    const waitFor = (file: string) => `until [ -e ${file} ]; do sleep 0.1; done`;
    const run = shell(
      sandbox,
      `echo first; ${waitFor('go')}; echo second; ${waitFor('end')}; echo 1 > out.txt`,
    );
    await page.getByRole('button', { name: /echo first.*Running/ }).click();
    const detail = page.getByRole('region', { name: 'The chosen run' });
    await detail.getByRole('log').getByText('first').waitFor();
    sandbox.write({ go: '' });
    await detail.getByRole('log').getByText('second').waitFor();
    sandbox.write({ end: '' });
    await run;
    await detail.getByText('Succeeded', { exact: true }).waitFor();
    await button(detail, 'out.txt').click();
    await page.getByText('The file is still the same.').waitFor();
  });
});
