import { writeFileSync } from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { button, composer, openPage, pane, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { enter, openTerminal, terminalShows } from '../support/terminal.ts';
import {
  carry,
  drag,
  expectStored,
  focusedTab,
  runFromPalette,
  screenButton,
  tab,
} from './layout-support.ts';
import { openFromTree, openProject, treeRow } from './provenance-support.ts';

const REPORT = Array.from({ length: 200 }, (_, n) => `Paragraph ${n} of the report.`).join('\n\n');

describe.skipIf(lacks('chromium'))('tiling', () => {
  test('panes keep what they hold through docking and a move to another Screen, and a restart', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'report.md': REPORT });
    const { page, server, sidebar } = await openProject(sandbox);
    const { api } = server;
    await button(sidebar, 'New chat').click();
    await composer(page).fill('And by species?');
    const report = await openFromTree(page, 'report.md');
    const paragraph = report.getByText('Paragraph 120 of');
    await paragraph.scrollIntoViewIfNeeded();
    const scrolled = () =>
      paragraph.evaluate((element) => {
        while (element && element.scrollTop === 0) element = element.parentElement;
        return element?.scrollTop;
      });
    const scrollTop = await scrolled();
    await openTerminal(page);
    await enter(page, 'echo kept-$((6 * 7))');
    await terminalShows(page, 'kept-42');
    await expectStored(api, 'Main: row(chat column(viewer terminal))');
    const elements = await page.locator('.xterm, textarea').elementHandles();
    const chat = pane(page, 'Untitled chat');

    await carry(page, tab(page, 'bash'), chat, [0.5, 0.9]);
    await page.locator('.drop-preview').waitFor();
    await screenshot(page, 'layout-drag');
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await page.locator('.drop-preview').waitFor({ state: 'detached' });
    await drag(page, tab(page, 'report.md'), chat, [0.15, 0.5]);
    await expectStored(api, 'Main: row(viewer chat terminal)');
    await drag(page, tab(page, 'bash'), tab(page, 'Untitled chat'), [0.2, 0.5]);
    await expectStored(api, 'Main: row(viewer terminal+chat)');

    await drag(page, tab(page, 'report.md'), button(page, 'New Screen'));
    for (const title of ['Untitled chat', 'bash']) {
      await screenButton(page, 'Main').click();
      await drag(page, tab(page, title), screenButton(page, 'Screen 2'));
    }
    await expectStored(api, 'Main', 'Screen 2: row(viewer column(chat terminal))');
    await terminalShows(page, 'kept-42');
    expect(await composer(page).inputValue()).toBe('And by species?');
    expect(await scrolled()).toBe(scrollTop);
    for (const element of elements) expect(await element.evaluate((node) => node.isConnected)).toBe(true);

    const { width } = await report.boundingBox();
    await drag(page, page.locator('.lm_horizontal .lm_drag_handle').filter({ visible: true }), report);
    await expect.poll(async () => (await report.boundingBox()).width).toBeCloseTo(width / 2, -1);
    await screenButton(page, 'Screen 2').dblclick();
    await enter(page, '酵素 analysis');
    await drag(page, screenButton(page, '酵素 analysis'), screenButton(page, 'Main'));
    await expectStored(api, '酵素 analysis: row(viewer column(chat terminal))', 'Main');

    server.child.kill('SIGKILL');
    await page.goto((await sandbox.serve()).link);
    await terminalShows(page, 'kept-42');
    await expect.poll(() => composer(page).inputValue()).toBe('And by species?');
    expect((await report.boundingBox()).width).toBeCloseTo(width / 2, -1);
  });

  test('a file dragged from the tree keeps its undo stack through the same moves', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'fit.py': 'rate = 1' });
    const { page, server, sidebar } = await openProject(sandbox);
    await button(sidebar, 'Runs').click();
    await drag(page, treeRow(page, 'fit.py'), pane(page, 'Runs'), [0.5, 0.1]);
    await expectStored(server.api, 'Main: column(editor viewer)');
    const text = pane(page, 'fit.py').locator('.view-lines');
    await text.getByText('rate').click();
    await page.keyboard.press('End');
    await page.keyboard.type('234');
    await page.getByTitle('fit.py (not saved)').waitFor();

    await drag(page, tab(page, 'fit.py'), pane(page, 'Runs'), [0.9, 0.5]);
    await expectStored(server.api, 'Main: row(viewer editor)');
    await screenshot(page, 'layout-editor');
    await drag(page, tab(page, 'fit.py'), button(page, 'New Screen'));
    await expectStored(server.api, 'Main: viewer', 'Screen 2: editor');
    expect(await text.innerText()).toMatch(/^rate\s=\s1234$/);
    await page.keyboard.press('Control+Z');
    await expect.poll(() => text.innerText()).toMatch(/^rate\s=\s1$/);
  });

  test('sidebar rows drop anywhere, and ready-made layouts fill up', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'paper.md': REPORT });
    const { page, server, sidebar, projectId } = await openProject(sandbox);
    const { api } = server;
    await api.sessions.create({ projectId, title: 'Fit kinetics' });
    await api.terminals.create({ projectId });
    await button(page, 'Ready-made layouts').click();
    await page.getByRole('menuitem', { name: 'Paper and PDF' }).click();
    await button(pane(page, 'Paper'), 'Open file…').click();
    await page.getByRole('option', { name: 'paper.md' }).click();
    await drag(page, sidebar.getByTitle('bash'), page.getByRole('main'), [0.4, 0.995]);
    await expectStored(api, 'Main', 'Paper and PDF: column(row(viewer empty) terminal)');
    await tab(page, 'PDF').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Move', exact: true }).click();
    await screenshot(page, 'layout-menu');
    await page.keyboard.press('Escape');
    await drag(page, button(sidebar, 'Fit kinetics'), pane(page, 'PDF'));
    await expectStored(api, 'Main', 'Paper and PDF: column(row(viewer chat) terminal)');

    await runFromPalette(page, 'Three agents');
    await expect.poll(() => composer(page).count()).toBe(3);
    await runFromPalette(page, 'Close Screen');
    await runFromPalette(page, 'Chat and figure');
    await runFromPalette(page, 'Reopen closed Screen');
    await expect.poll(() => composer(page).count()).toBe(3);
    await screenButton(page, 'Chat and figure').click();
    await pane(page, 'Figure').waitFor();
    await page.evaluate(axe.source);
    for (const [colorScheme, width] of [
      ['light', 1440],
      ['dark', 760],
    ] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await page.setViewportSize({ width, height: 800 });
      const faults = async () =>
        (await window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a'] })).violations.flatMap(
          ({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`),
        );
      await screenshot(page, `layout-${colorScheme}`);
      await expect.poll(() => page.evaluate(faults)).toEqual([]);
    }
  });

  test('two windows and the command line keep each other’s changes, and their own focus', async () => {
    const sandbox = new Sandbox();
    const { page, server, sidebar } = await openProject(sandbox);
    const other = await page.context().browser().newPage();
    await other.goto(server.url);
    await other.getByLabel('Access token').fill(server.token);
    await button(other, 'Sign in').click();
    await button(sidebar, 'New chat').click();
    await composer(other).waitFor();
    await button(other, 'New Screen').click();

    const split = async (window, times: number) => {
      for (let n = 0; n < times; n += 1) await window.keyboard.press('Control+Alt+B');
    };
    await button(other, 'Settings').click();
    await Promise.all([
      sandbox.json(['screen', 'add', 'Screen 2', '--terminal']),
      split(page, 2),
      split(other, 2),
    ]);
    await expectStored(server.api, 'Main: column(chat empty empty)', expect.stringMatching(/viewer/));
    await expect.poll(() => other.getByRole('tab').count()).toBe(4);
    expect(await focusedTab(page)).toBe('Empty');
    expect(await screenButton(page, 'Main').getAttribute('aria-current')).toBe('true');

    await sandbox.json(['screen', 'new', '--name', 'Build', '--run', 'echo built-$((1 + 1))']);
    await terminalShows(page, 'built-2');
    await terminalShows(other, 'built-2');
  });

  test('a damaged layout, an unknown pane and one that throws are each explained', async () => {
    const sandbox = new Sandbox();
    const { api, link } = await sandbox.serve();
    const panes = {
      broken: { kind: 'viewer', state: { view: 'file', projectId: 'p', path: 'a.png' } },
      unknown: { kind: 'hologram', state: { depth: 3 } },
      settings: { kind: 'viewer', state: { view: 'settings' } },
    };
    const file = path.join(sandbox.stateDir, 'layout.json');
    const screens = [{ id: 'main', name: 'Main', panes, arrangement: { type: 'spiral' } }];
    writeFileSync(file, JSON.stringify({ version: 1, screens }));
    const page = await openPage(sandbox, 'about:blank');
    await page.route('**/FilePane-*.js', (route) =>
      route.fulfill({
        contentType: 'text/javascript',
        body: 'export default () => { throw new Error("no lens") }',
      }),
    );
    await page.goto(link);
    const banner = page.getByRole('alert').filter({ hasText: 'Panes kept: 3' });
    await banner.waitFor();
    await tab(page, 'Settings').press('ArrowLeft');
    await page.getByText('This pane cannot be shown').waitFor();
    await page.keyboard.press('Home');
    await pane(page, 'a.png').getByText('no lens').waitFor();
    await screenshot(page, 'layout-damaged');
    await page.keyboard.press('Delete');
    await page.keyboard.press('End');
    await button(pane(page, 'Settings'), 'General').waitFor();
    await button(banner, 'Close').click();
    await expect
      .poll(() => api.layout.get())
      .toMatchObject({ notice: null, screens: [{ panes: { unknown: panes.unknown } }] });

    writeFileSync(file, '{"version": 2}');
    await page.reload();
    await button(page, 'Settings').click();
    await button(pane(page, 'Settings'), 'General').waitFor();
    await page.getByText('written by a newer Benchtop').waitFor();
  });
});
