import { describe, expect, onTestFinished, test } from 'vitest';
import { ask, button, openPage, screenshot } from '../support/browser.ts';
import { REFERENCE, RemoteServer } from '../support/mcp-servers.ts';
import { lacks } from '../support/requirements.ts';
import { startWorkbench } from '../support/workbench.ts';
import { review } from './provenance-support.ts';

const KEY = 'lab-key-0123456789';

describe.skipIf(lacks('chromium'))('connectors', () => {
  test('are pasted, edited, trusted, signed in to and approved in the page', async () => {
    const remote = await RemoteServer.start();
    onTestFinished(() => remote[Symbol.asyncDispose]());
    const { sandbox, server, model } = await startWorkbench();
    const declared = { ...REFERENCE, env: { LOG_LEVEL: 'debug', SEARCH_PATH: '${PATH}' } };
    sandbox.write({ '.mcp.json': JSON.stringify({ mcpServers: { lab: declared } }) });
    const { id: projectId } = await server.api.projects.open({ path: sandbox.project });
    await server.api.projects.trust({ projectId, trusted: true });
    const page = await openPage(sandbox, server.link);
    const dialog = page.getByRole('dialog');
    const card = (name: string) => page.getByRole('region', { name, exact: true });
    await button(page.getByRole('navigation'), 'Settings').click();
    await button(page, 'Connectors').click();

    await button(page, 'Paste JSON').click();
    await dialog.getByRole('textbox').fill('{ "mcpServers": {\n "notes" {');
    await button(dialog, 'Add').click();
    await dialog.getByText('colon expected on line 2').waitFor();
    await screenshot(page, 'connector-paste');
    await dialog.getByRole('textbox')
      .fill(`"Notes": {"url": "${remote.at('/mcp')}", "headers": {"X-Lab": "${KEY}"}}, // ours
      "library": {"url": "${remote.at('/guarded')}"}, "zotero": {"command": "uvx-absent zotero-mcp"},`);
    await button(dialog, 'Add').click();
    await card('notes').getByText('Connected').waitFor();
    await card('zotero').getByText('which was not found').waitFor();
    await card('library').getByText('Needs sign-in').waitFor();
    await review(page, 'connectors');

    await button(card('notes'), 'Edit').click();
    await dialog.getByLabel('Name', { exact: true }).fill('notebook');
    await review(page, 'connector-edit');
    await button(dialog, 'Save').click();
    await button(card('notebook'), 'Test').click();
    await card('notebook').getByText('It works').waitFor();
    expect(remote.lastHeaders['x-lab']).toBe(KEY);

    await button(card('lab'), 'Review').click();
    await dialog.getByText('LOG_LEVEL=debug').waitFor();
    await review(page, 'connector-trust');
    await button(dialog, 'Trust and start').click();
    await card('lab')
      .getByText(/\d+ tools/)
      .click();
    await card('lab').getByText('Returns the sum').waitFor();
    await screenshot(page, 'connector-tools');
    await button(card('lab'), 'Log').click();
    await dialog.getByText('Connected to').waitFor();
    await screenshot(page, 'connector-log');
    await button(dialog, 'Close').click();

    await button(card('library'), 'Sign in').click();
    const link = await dialog.getByText('/authorize?').innerText();
    await review(page, 'connector-sign-in');
    await dialog
      .getByRole('textbox')
      .fill((await fetch(link, { redirect: 'manual' })).headers.get('location'));
    await button(dialog, 'Finish').click();
    await button(card('library'), 'Sign out').waitFor();
    await card('zotero').getByLabel('On', { exact: true }).click();
    await card('zotero').getByText('Off', { exact: true }).waitFor();

    model.on(
      'add',
      { call: ['benchtop_notebook_echo', { message: 'Km of 酵素 B' }] },
      { say: (result) => result },
    );
    await button(page.getByRole('navigation'), 'New chat').click();
    await ask(page, 'add this to the notebook');
    await page.getByText('Use this connector?').waitFor();
    await page.getByText('notebook_echo · Km of 酵素 B').waitFor();
    await screenshot(page, 'connector-approval');
    await button(page, 'Always allow').click();
    await page.getByText('Echo: Km of 酵素 B').waitFor();
  });
});
