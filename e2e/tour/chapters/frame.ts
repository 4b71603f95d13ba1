import { expect } from 'vitest';
import { Problem } from '../../../shared/problems/problem.ts';
import { storeSession } from '../../support/stored-session.ts';
import { chapter } from '../chapter.ts';
import { chatPane, PHONE, type Stage } from '../stage.ts';

async function withProject(stage: Stage): Promise<void> {
  if (stage.projectId) return;
  stage.sandbox.write({
    'data/酵素 rates.csv': 'a,b\n1,2\n',
    'fit.py': 'print(1)\n',
    'notes.md': '# Notes\n',
  });
  storeSession(stage.sandbox.project, 'ses_fit', [{ ask: 'Fit the rates' }], { title: 'Enzyme kinetics' });
  await stage.openProject('Puromycin');
  await stage.sees('Ask about Puromycin');
}

function inProject(play: (stage: Stage) => Promise<unknown>) {
  return (stage: Stage) => withProject(stage).then(() => play(stage));
}

function inSidebar(menu: string, item?: string) {
  return inProject(async (stage) => {
    await stage.sidebar(true);
    await stage.press(menu);
    if (item) await stage.choose(item);
    await stage.draws('[role=dialog]');
  });
}

function onPhone(control: string) {
  return inProject(async (stage) => {
    await stage.show(chatPane('ses_fit'), stage.viewPane('runs'));
    await stage.page.setViewportSize(PHONE);
    await stage.press(new RegExp(control));
  });
}

export const frame = chapter({
  name: 'the frame and its dialogs',
  prepare: async ({ sandbox }) => ['Field notes', 'Thesis'].map((name) => sandbox.folder(`home/${name}`)),
  scenes: {
    async 'first-screen'(stage) {
      await stage.sidebar(true);
      await stage.sees('Welcome to Benchtop');
    },
    'models-dialog': (stage) => stage.press('Change model').then(() => stage.sees('Popular')),
    'models-endpoint': (stage) => stage.press('Change model', 'Add an endpoint'),
    'models-provider': (stage) =>
      stage.press('Change model').then(() =>
        stage.page
          .getByRole('option', { name: /^OpenAI/ })
          .first()
          .click(),
      ),
    'folder-picker': (stage) => stage.press('Open a folder').then(() => stage.sees('Thesis')),
    'project-ready': inProject((stage) => stage.sidebar(true).then(() => stage.sees('notes.md'))),
    'project-new': inSidebar('New project'),
    'project-import': inSidebar('Import a project'),
    'new-file': inSidebar('Add a file or folder', 'New file…'),
    'fetch-data': inSidebar('Add a file or folder', 'Fetch data…'),
    'move-chat': inSidebar('Actions for Enzyme kinetics', 'Move to project…'),
    'delete-chat': inSidebar('Actions for Enzyme kinetics', 'Delete…'),
    'tree-menu': inProject(async (stage) => {
      await stage.sidebar(true);
      await stage.page.getByRole('treeitem', { name: 'notes.md' }).click({ button: 'right' });
    }),
    'app-menu': inProject((stage) => stage.press('Menu').then(() => stage.choose('View'))),
    palette: inProject((stage) => stage.page.keyboard.press('F1').then(() => stage.draws('[role=option]'))),
    jump: inProject((stage) => stage.press(/^Jump to/).then(() => stage.draws('[role=option]'))),
    'empty-and-unknown-panes': inProject((stage) =>
      stage.show({ kind: 'empty', state: {} }, { kind: 'spectrometer', state: {} }),
    ),
    banner: inProject(async (stage) => {
      const notice = new Problem('diskFull', { path: 'Thesis' }).report;
      const save = async () => stage.api.layout.save({ ...(await stage.api.layout.get()), notice });
      await expect.poll(save).toBeDefined();
      await stage.sees('is full');
    }),
    'phone-drawer': onPhone('Show the sidebar'),
    'phone-menu': onPhone('^Menu$'),
    'phone-switcher': onPhone('Open panes'),
    async trust(stage) {
      stage.sandbox.write({ '../shared analysis/opencode.json': '{}' });
      await withProject(stage);
      await stage.page.keyboard.press('ControlOrMeta+o');
      await stage.dialog.getByLabel('Folder').fill(stage.sandbox.folder('shared analysis'));
      await stage.press('Open this folder');
      await stage.sees('Trust this folder?');
    },
    // Last, since it signs the page out.
    async 'sign-in'(stage) {
      await stage.page.evaluate(() => localStorage.clear());
      await stage.page.reload();
      await stage.page.getByLabel('Access token').fill('a wrong one');
      await stage.press('Sign in');
      await stage.draws('[role=alert]');
    },
  },
});
