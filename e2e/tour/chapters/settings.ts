import { readFileSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../../support/sandbox.ts';
import { chapter } from '../chapter.ts';
import type { Stage } from '../stage.ts';

const SOURCE = readFileSync(path.join(REPOSITORY, 'renderer/panes/viewer/settings/SettingsPane.tsx'), 'utf8');
/** The owner's pages. */
const PAGES = [...SOURCE.matchAll(/(\w+): \{ content: (?!.*'others')/g)].map(([, name]) => name);

function page(section: string, ...buttons: string[]) {
  return async (stage: Stage) => {
    await stage.view('settings', { section });
    await stage.draws('.pane [aria-pressed=true]');
    await stage.press(...buttons);
  };
}

export const settings = chapter({
  name: 'settings',
  async prepare(stage) {
    const { api } = stage;
    await stage.openProject('Thesis');
    await api.memory.add({ projectId: stage.projectId, note: 'Concentrations are in µM.' });
    await api.connectors.add({ name: 'zotero', definition: { transport: 'stdio', command: 'zotero-mcp' } });
    await api.remote.update({ enabled: true });
    await api.accounts.add({ name: 'postdoc', password: 'long enough' });
  },
  scenes: {
    ...Object.fromEntries(PAGES.map((section) => [`settings-${section}`, page(section)])),
    'agent-new': page('agents', 'Add another agent'),
    'specialist-new': page('specialists', 'New Specialist'),
    'skill-read': page('skills', 'Read'),
    'skill-install': page('skills', 'Install from git'),
    'connector-new': page('connectors', 'Add a connector'),
    'connector-paste': page('connectors', 'Paste JSON'),
    'connector-remove': page('connectors', 'Remove'),
    'remote-link': page('remote', 'Make a link'),
    'remote-replace': page('remote', 'Replace token'),
    'source-set-up': page('sources', 'Set up…'),
    'account-new': page('accounts', 'Add an account'),
    'environment-other': page('environments', 'Use another…'),
    // Last, since it leaves the page signed in as somebody else.
    async 'settings-you'(stage) {
      await stage.page.evaluate(() => localStorage.clear());
      await stage.page.reload();
      await stage.page.getByLabel('Name').fill('postdoc');
      await stage.page.getByLabel('Password').fill('long enough');
      await stage.press('Sign in', 'Settings');
      await stage.sees('You are signed in as postdoc.');
    },
  },
});
