import { expect, test } from 'vitest';
import { button, composer, openPage, pane } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { bash } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';
import { announced, reach } from './access-support.ts';

const PLOT = `echo '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="50"/>' > plot.svg\n`;

test.skipIf(lacks('chromium', 'bubblewrap'))(
  'the main job needs no pointer, is told to a screen reader, and holds still if asked to',
  async () => {
    const { sandbox, server, model } = await startWorkbench();
    const ending = Promise.withResolvers<void>();
    sandbox.write({ 'plot.sh': PLOT });
    model.on('Draw it', bash('sh plot.sh'), {
      say: 'The rate **rises**. It levels off.',
      hold: ending.promise,
    });
    model.on('Tidy up', bash('touch tidy'), { fail: { status: 400, message: 'Not today' } });
    const page = await openPage(sandbox, server.link);
    const { keyboard } = page;
    const press = (control, key?: string) => reach(control, key).then(() => keyboard.press('Enter'));
    const hasFocus = (control) => expect.poll(() => control.and(page.locator(':focus')).count()).toBe(1);
    const heard = () => expect.poll(() => announced(page));

    await press(button(page, 'Open a folder'));
    await hasFocus(page.getByRole('textbox', { name: 'Folder' }));
    await expect.poll(() => page.getByRole('textbox', { name: 'Folder' }).inputValue()).toBe(sandbox.home);
    await keyboard.press('ControlOrMeta+a');
    await keyboard.insertText(sandbox.project);
    await keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press(button(page, 'Start a chat'));
    await hasFocus(composer(page));
    await button(page, 'm1').waitFor();
    await keyboard.type('Draw it\n');

    await heard().toContain('Draw it: Needs your approval. Run this command? sh plot.sh');
    await hasFocus(composer(page));
    await press(button(page, 'Allow'), 'Shift+Tab');
    await hasFocus(composer(page));
    await page.getByRole('log').getByText('It levels').waitFor();
    expect(await announced(page)).toEqual([expect.stringMatching(/: Working\.$/), expect.any(String)]);

    const moving = () =>
      page.evaluate(() => document.getAnimations().filter(({ playState }) => playState === 'running').length);
    await expect.poll(moving).toBe(0);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await expect.poll(moving).toBeGreaterThan(0);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    ending.resolve();
    await heard().toEqual(expect.arrayContaining(['The rate rises. It levels off.', 'Draw it: Finished.']));

    const figure = pane(page, 'plot.svg');
    await press(button(page.getByRole('log'), 'plot.svg'), 'Shift+Tab');
    await press(figure.getByRole('button', { name: /Made by.*sh plot.sh/ }));
    await figure.getByText('Show in the chat').waitFor();
    await press(button(figure, 'Reproduce'));
    await press(button(page, 'Run 1 step'));
    await heard().toContain('plot.svg: Reproduced exactly');
    await hasFocus(pane(page, 'Reproduction'));

    // This chat has no pane.
    const [{ id: projectId }] = await server.api.projects.list();
    const { id: sessionId } = await server.api.sessions.create({ projectId });
    await server.api.sessions.send({ sessionId, text: 'Tidy up' });
    await heard().toContain('Tidy up: Needs your approval. Run this command? touch tidy');
    await hasFocus(pane(page, 'Reproduction'));
    const [{ id: approvalId }] = await server.api.approvals.list({ sessionId });
    await server.api.approvals.answer({ approvalId, decision: 'once' });
    await heard().toContainEqual(expect.stringMatching(/^Tidy up: Failed\. .*Not today/));
  },
);
