import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ask, button, openPage, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { startWorkbench } from '../support/workbench.ts';
import { frontPane, openProject, review } from './provenance-support.ts';

describe.skipIf(lacks('chromium'))('memory and Specialists in the page', () => {
  test('a Specialist is made and chatted with; it remembers, delegates and asks for a setting', async () => {
    const { sandbox, server, model } = await startWorkbench();
    await server.api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, server.link);
    const [pane, dialog] = [frontPane(page), page.getByRole('dialog')];
    const memoryFile = path.join(sandbox.project, '.benchtop/memory.md');
    const memory = () => expect.poll(() => readFileSync(memoryFile, 'utf8'));
    const openSettings = async (section: string) => {
      await button(page.getByRole('navigation'), 'Settings').click();
      await button(pane, section).click();
    };

    await openSettings('Memory');
    const text = pane.getByRole('textbox', { name: 'Memory of project' });
    await text.fill('- Concentrations are in µM.\n');
    writeFileSync(memoryFile, '- Typed elsewhere.\n');
    await button(pane, 'Save').click();
    expect(await pane.getByRole('textbox', { name: 'The newer text' }).inputValue()).toBe(
      '- Typed elsewhere.\n',
    );
    await review(page, 'memory');
    await button(pane, 'Replace it with mine').click();
    await memory().toBe('- Concentrations are in µM.\n');

    await button(pane, 'Specialists').click();
    await button(pane, 'New Specialist').click();
    await dialog.getByLabel('Name').fill('Cinética 酵素');
    await dialog.getByLabel('When to use it').fill('Fits rate laws');
    await dialog.getByLabel('Instructions').fill('Always bound Km above zero.');
    await dialog.getByRole('group', { name: 'Skills' }).getByLabel('All that are on').uncheck();
    await dialog.getByLabel('traceable-analysis').check();
    await review(page, 'specialist-dialog');
    await button(dialog, 'Save').click();
    const card = pane.getByRole('region', { name: 'Cinética 酵素' });
    await card.getByText('Only the skill traceable-analysis').waitFor();
    await review(page, 'specialists');

    model
      .on(
        'Fit the rates',
        { call: ['benchtop_memory_add', { note: 'Plate 3 was contaminated.' }] },
        { call: ['benchtop_session_start', { text: 'Check the fit', specialist: 'reviewer' }] },
        {
          call: [
            'benchtop_settings_request',
            { changes: { agentIdleSeconds: 900 }, reason: 'Fits take long.' },
          ],
        },
        { say: 'Km is 0.06 µM.' },
      )
      .on('Check the fit', { say: 'It holds.' });
    await button(card, 'Start a chat').click();
    const chat = page
      .getByRole('tabpanel')
      .filter({ has: page.getByRole('button', { name: /Cinética 酵素 · OpenCode/ }) });
    await ask(chat, 'Fit the rates');
    await chat.getByText('Reviewer, which may have skills').waitFor();
    await button(chat, 'Allow').click();
    await chat.getByText('Change the setting agentIdleSeconds from 600 to 900?').first().waitFor();
    await chat.getByLabel('Deny').check();
    await screenshot(page, 'delegating');
    await button(chat, 'Answer').click();
    await chat.getByText('Km is 0.06 µM.').waitFor();
    expect((await server.api.settings.get()).agentIdleSeconds).toBe(600);
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/Always bound Km.*Concentrations are in µM/);

    await memory().toContain('Plate 3');
    await button(chat, 'Undo').click();
    await memory().toBe('- Concentrations are in µM.\n');
    await button(chat, 'Put back').click();
    await memory().toContain('Plate 3');

    await chat.getByRole('button', { name: /^Delegate/ }).click();
    await button(chat, 'Open the conversation').click();
    const delegate = page.getByRole('tabpanel', { name: 'Check the fit' });
    await delegate.getByText('From Cinética 酵素, in').waitFor();
    await delegate.getByRole('button', { name: /Reviewer · OpenCode/ }).click();
    await screenshot(page, 'delegated');
    await page.keyboard.press('Escape');
    await button(delegate, 'Fit the rates').click();
    await chat.getByText('Km is 0.06 µM.').waitFor();
  });

  test('the privacy page follows the set-up', async () => {
    const sandbox = new Sandbox();
    const {
      page,
      server: { api },
      projectId,
    } = await openProject(sandbox);
    const pane = frontPane(page);
    await button(page.getByRole('navigation'), 'Settings').click();
    await button(pane, 'Privacy').click();
    await expect.poll(() => pane.getByText('Nothing: none is set up.').count()).toBe(3);

    await api.models.connect({
      providerId: 'campus',
      baseUrl: 'https://models.campus.test/v1',
      models: [{ id: 'm' }],
    });
    await api.models.connect({ providerId: 'desk', baseUrl: 'http://localhost:1/v1', models: [{ id: 'm' }] });
    await api.memory.add({ projectId, note: 'Rates are per minute.' });
    await api.connectors.add({
      name: 'archive',
      definition: { transport: 'http', url: 'https://archive.test/mcp?key=hunter2' },
    });
    await api.settings.update({ approval: 'full' });
    const card = (name: string | RegExp) => expect.poll(() => pane.getByRole('region', { name }).innerText());
    await card('campus').toMatch(/models\.campus\.test.*this project's memory/s);
    await card('desk').toContain('on this machine');
    await card('archive').toContain('archive.test');
    await card(/approvals are off/).toContain('without asking you');
    expect(await pane.innerText()).not.toMatch(/hunter2|global memory/);
    await review(page, 'privacy');
  });
});
