import { button, composer, openPage } from './browser.ts';
import { startModel, useModel } from './model-setup.ts';
import { Sandbox } from './sandbox.ts';

/** A page with a new chat in a project that holds `files`. */
export async function openChat({ withModel = true, files = {} } = {}) {
  const sandbox = new Sandbox();
  sandbox.write(files);
  const server = await sandbox.serve();
  const { api } = server;
  const model = await startModel();
  if (withModel) await useModel(api, model);
  await api.projects.open({ path: sandbox.project });
  const page = await openPage(sandbox, server.link);
  await button(page, 'New chat').click();
  await composer(page).waitFor();
  return { sandbox, server, api, model, page, log: page.getByRole('log') };
}
