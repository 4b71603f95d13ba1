import { expect, test } from 'vitest';
import { ask, button, composer, naturalWidth, openPage, pane, screenshot } from '../support/browser.ts';
import { startModel } from '../support/model-setup.ts';
import { PENGUINS } from '../support/penguins.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { CONNECTION_TEST, SCRIPTED_KEY } from '../support/scripted-model.ts';

test.skipIf(lacks('chromium', 'pandas'))(
  'a question becomes a traced figure, and survives a killed host',
  { timeout: 300_000 },
  async () => {
    const sandbox = new Sandbox();
    sandbox.write(PENGUINS.files);
    const model = await startModel();
    model
      .on(...CONNECTION_TEST)
      .on(PENGUINS.question, ...PENGUINS.steps)
      .on('And by species?', { say: 'Gentoos are heaviest.' });
    const server = await sandbox.serve();
    const page = await openPage(sandbox, server.link);

    await button(page, 'Choose a model').click();
    const dialog = page.getByRole('dialog', { name: 'Models' });
    await button(dialog, 'Add an endpoint').click();
    await dialog.getByLabel('Name', { exact: true }).fill('Lab');
    await dialog.getByLabel('Address').fill(model.baseUrl);
    await dialog.getByLabel('API key').fill(SCRIPTED_KEY);
    await button(dialog, 'Find models').click();
    await button(dialog, 'Save').click();
    await button(dialog, 'Choose a model').click();
    await page.getByRole('option', { name: /^m1/ }).click();
    await button(dialog, 'Test').click();
    await dialog.getByText('Streaming works. Tool calls work.').waitFor();
    await screenshot(page, 'models');
    await button(dialog, 'Close').click();

    await button(page, 'Open a folder').click();
    await page.getByRole('textbox', { name: 'Folder' }).fill(sandbox.project);
    await button(page, 'Open this folder').click();
    await button(page, 'Start a chat').click();
    await ask(page, PENGUINS.question);
    for (const question of ['Make this change?', 'Run this command?']) {
      await page.getByText(question).waitFor();
      await button(page, 'Allow').click();
    }
    const slope = page.getByRole('cell', { name: PENGUINS.fit.slope.toFixed(2) });
    await slope.waitFor();
    await page.getByRole('cell', { name: PENGUINS.fit.intercept.toFixed(1) }).waitFor();

    const figure = pane(page, 'fit.png');
    expect(await naturalWidth(figure.getByRole('img', { name: 'fit.png' }))).toBe(960);
    await figure.getByRole('button', { name: /Made by.*python3 fit.py/ }).click();
    for (const input of PENGUINS.inputs) await button(figure, input).waitFor();
    await figure.getByText(PENGUINS.question).waitFor();
    await screenshot(page, 'workbench');
    await button(figure, 'Show in the chat').click();
    expect(await page.locator('[data-highlighted=true]').innerText()).toBe(PENGUINS.question);

    await composer(page).fill('And by species?');
    const [{ id: sessionId }] = (await server.api.sessions.list({})).sessions;
    await expect.poll(() => server.api.layout.draft({ sessionId })).toEqual({ text: 'And by species?' });
    const place = await figure.boundingBox();
    server.child.kill('SIGKILL');
    await page.getByText('Reconnecting').waitFor();
    await sandbox.serve({ port: Number(new URL(server.url).port) });
    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
    await page.reload();

    await slope.waitFor();
    await button(figure, 'penguins.json').waitFor();
    expect(await figure.boundingBox()).toEqual(place);
    await expect.poll(() => composer(page).inputValue()).toBe('And by species?');
    await composer(page).press('Enter');
    await page.getByText('Gentoos are heaviest.').waitFor();
    expect(JSON.stringify(model.requests.at(-1)?.messages)).toContain(PENGUINS.question);
  },
);
