import { describe, expect, test } from 'vitest';
import { button, composer, pane, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { writeTurns } from '../support/stored-chat.ts';
import { enter, terminalShows } from '../support/terminal.ts';
import { expectStored, focusedTab, runFromPalette, screenButton } from './layout-support.ts';
import { openProject } from './provenance-support.ts';

describe.skipIf(lacks('chromium'))('the keyboard', () => {
  test('arranges panes and Screens, and leaves the shell its keys', async () => {
    const sandbox = new Sandbox();
    const { page, server, sidebar } = await openProject(sandbox);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const stored = (...screens: string[]) => expectStored(server.api, ...screens);
    await button(sidebar, 'New chat').waitFor();
    await press('Control+Alt+N');
    await composer(page).waitFor();
    await press('Control+Alt+R', 'Control+`');
    await terminalShows(page, 'project');
    await stored('Main: row(chat terminal)');

    await enter(page, 'echo $((40 + 2))');
    await terminalShows(page, '42');
    await press('Control+P', 'Control+B', 'Control+B');
    await enter(page, '0');
    await terminalShows(page, '60');
    await press('Control+F');
    await page.keyboard.type('echo');
    await page.getByText(/^\d of 2$/).waitFor();
    await press('Escape', 'Control+Alt+ArrowLeft');
    await page.keyboard.type('typed');
    expect(await composer(page).inputValue()).toBe('typed');

    const width = async () => (await pane(page, 'Untitled chat').boundingBox()).width;
    const half = await width();
    await press('Control+Alt+=');
    expect(await width()).toBeCloseTo(half * 1.1, -1);
    await press('Control+Shift+M');
    expect(await width()).toBeCloseTo(half * 2, -1);
    await press('Control+Alt+Shift+ArrowDown');
    await stored('Main: column(terminal chat)');
    expect(await page.getByRole('tabpanel').count()).toBe(2);
    await press('Control+Alt+Shift+ArrowUp', 'Control+Alt+.');
    await stored('Main: terminal+chat');
    expect(await focusedTab(page)).toContain('bash');
    await press('Control+Alt+W');
    await stored('Main: chat');
    await press('Control+Alt+Z', 'Control+Alt+S', 'Control+1', 'Control+Alt+Shift+PageDown');
    await stored('Main: chat', 'Screen 2: terminal');
    await runFromPalette(page, 'rename screen');
    await enter(page, 'Shell');
    await enter(page, 'echo still-$((1 + 1))');
    await terminalShows(page, 'still-2');
    await press('Control+1');
    await runFromPalette(page, 'move screen right');
    await stored('Shell: terminal', 'Main: chat');
    expect(await screenButton(page, 'Main').getAttribute('aria-current')).toBe('true');
  });

  test('jumps to an old chat and to a file, finds in it, and takes new shortcuts', async () => {
    const sandbox = new Sandbox();
    const filler = 'Nothing here.\n\n'.repeat(80);
    sandbox.write({ 'notes/酵素 report.md': `The *Km* value.\n\n${filler}Its km value (a+b).` });
    const { page, server, projectId } = await openProject(sandbox);
    await server.api.sessions.create({ projectId, title: 'Oldest question' });
    await Promise.all(
      Array.from({ length: 105 }, (_, n) => server.api.sessions.create({ projectId, title: `Trial ${n}` })),
    );
    await button(page, 'Show older chats').waitFor();
    for (const [typed, title] of [
      ['oldest', 'Oldest question'],
      ['酵素', '酵素 report.md'],
    ]) {
      await page.keyboard.press('Control+J');
      await page.getByRole('option', { name: 'Trial' }).first().waitFor();
      await screenshot(page, 'jump');
      await page.keyboard.insertText(typed);
      await page.getByRole('option', { name: title, selected: true }).waitFor();
      await page.keyboard.press('Enter');
      await pane(page, title).waitFor();
    }

    const last = page.getByText('Its km value');
    await last.waitFor();
    await page.keyboard.press('Control+F');
    await enter(page, 'km value');
    await page.getByText('2 of 2').waitFor();
    expect((await last.boundingBox()).y).toBeLessThan(900);
    await button(page, 'Match case').click();
    await page.getByText('1 of 1').waitFor();
    await page.keyboard.press('Control+Alt+W');
    await expect.poll(() => page.evaluate(() => CSS.highlights.get('match').size)).toBe(0);
    await page.keyboard.press('Control+Alt+Z');
    await last.waitFor();

    await page.keyboard.press('Control+,');
    await button(page, 'Shortcuts').click();
    const row = page.getByRole('listitem', { name: 'Runs', exact: true });
    await button(row, 'Add a shortcut').click();
    expect(await page.getByText('is also the shortcut').count()).toBe(0);
    await page.keyboard.press('Control+B');
    await row.getByText('Ctrl+B is the shortcut for “Show or hide the sidebar”').waitFor();
    await screenshot(page, 'shortcuts');
    await button(row, 'Use it here instead').click();
    await button(row, 'Remove Ctrl+B').waitFor();
    await page.keyboard.press('Control+B');
    await pane(page, 'Runs').waitFor();
    await page.keyboard.press('Control+,');
    await button(page, 'Reset all').click();
    await expect.poll(async () => (await server.api.settings.get()).shortcuts).toEqual({});
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.keyboard.press('F1');
    await page.getByRole('option', { name: 'New chat' }).waitFor();
    await screenshot(page, 'palette');
  });

  test('finds what a long chat has scrolled out of the page', async () => {
    const sandbox = new Sandbox();
    const { page, server, projectId } = await openProject(sandbox);
    const { id } = await server.api.sessions.create({ projectId, title: 'Long' });
    const lines = 'A line.\n\n'.repeat(60);
    const answers = { 7: `${lines}The **needle** is here.\n\n${lines}`, 2500: 'A last needle is here.' };
    writeTurns(sandbox.project, id, 2500, (number) => answers[number] ?? 'Hay.');
    await button(page, 'Long').click();
    const log = page.getByRole('log');
    await log.getByText('A last needle').waitFor();
    const first = log.getByText('The needle is here');
    expect(await first.count()).toBe(0);
    await page.keyboard.press('Control+F');
    await page.keyboard.type('needle is');
    await page.getByText('2 of 2').waitFor();
    await page.keyboard.press('Enter');
    const shown = () =>
      page.evaluate(() => {
        const [range] = CSS.highlights.get('match-shown');
        const { x, y, height } = range?.getBoundingClientRect() ?? {};
        return range && document.elementFromPoint(x + 2, y + height / 2)?.parentElement.textContent;
      });
    await expect.poll(shown).toBe('The needle is here.');
    await screenshot(page, 'find');
    await page.keyboard.press('Escape');
    await page.keyboard.type('back');
    expect(await composer(page).inputValue()).toBe('back');
  });
});
