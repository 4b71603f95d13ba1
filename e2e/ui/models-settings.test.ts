import { expect, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { startModel } from '../support/model-setup.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { SCRIPTED_KEY } from '../support/scripted-model.ts';

test.skipIf(lacks('chromium'))('each way to connect a model works from the first screen', async () => {
  const sandbox = new Sandbox();
  const { api, link } = await sandbox.serve();
  const page = await openPage(sandbox, link);
  const dialog = page.getByRole('dialog', { name: 'Models' });
  const provider = (name: RegExp) => dialog.getByRole('option', { name });
  await button(page, 'Choose a model').click();

  await provider(/^OpenCode Offers free/).click();
  await dialog.getByText('may be kept or used for training').waitFor();
  await button(dialog, 'Turn on the free models').click();
  await button(dialog, 'Choose a model').click();
  await page.getByRole('group', { name: 'OpenCode: free models' }).waitFor();
  await page.getByText('may be kept or used for training').waitFor();
  await page.keyboard.press('Escape');
  expect((await api.models.list()).defaultModel).toBeNull();
  await button(dialog, 'Disconnect').click();

  await provider(/^Anthropic/).click();
  await dialog.getByLabel('API key').fill(' pasted-with-spaces ');
  await button(dialog, 'Connect').click();
  await button(dialog, 'Disconnect').waitFor();

  // The link is made without the network.
  await provider(/^OpenAI/).click();
  await dialog.getByRole('button', { name: /^Sign in: .*browser/ }).click();
  await dialog.getByRole('link', { name: /^https:.*oauth/ }).waitFor();
  await button(dialog, 'Copy link').waitFor();
  await button(dialog, 'Cancel').click();

  const { baseUrl } = await startModel();
  await button(dialog, 'Add an endpoint').click();
  await dialog.getByLabel('Name', { exact: true }).fill('Müller Lab (GPU)');
  await dialog.getByLabel('Address').fill(baseUrl);
  await button(dialog, 'Save').click();
  await dialog.getByRole('alert').getByText('refused the key').waitFor();
  await dialog.getByLabel('API key').fill(SCRIPTED_KEY);
  await button(dialog, 'Save').click();
  await dialog.getByText('muller-lab-gpu').waitFor();
  expect((await api.models.providers()).filter(({ connection }) => connection)).toMatchObject([
    { id: 'anthropic', connection: 'key' },
    { id: 'muller-lab-gpu', baseUrl, models: [{ id: 'm1' }, { id: 'm2' }] },
  ]);
});
