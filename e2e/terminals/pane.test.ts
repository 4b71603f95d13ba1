import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { button, openPage, screenshot } from '../support/browser.ts';
import { endKeeper } from '../support/keeper.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { enter, openTerminal, terminalShows } from '../support/terminal.ts';

async function withTerminal(files: Record<string, string> = {}) {
  const sandbox = new Sandbox();
  sandbox.write(files);
  const server = await sandbox.serve();
  await server.api.projects.open({ path: sandbox.project });
  const page = await openPage(sandbox, server.link);
  await openTerminal(page);
  const read = (file: string) => readFileSync(path.join(sandbox.project, file), 'utf8');
  return { sandbox, server, page, read };
}

async function reload(page: Page, shown: string | RegExp): Promise<void> {
  await page.reload();
  await terminalShows(page, shown);
}

describe.skipIf(lacks('chromium'))('a terminal pane', () => {
  test.skipIf(lacks('vim'))('keeps vim usable through a reload and a killed host', async () => {
    const { sandbox, server, page, read } = await withTerminal();
    await enter(page, 'seq 300; vim -u NONE -N -c "set mouse=a ttymouse=sgr" notes.txt');
    await terminalShows(page, 'notes.txt" [New]');
    await page.keyboard.type('ifirst\nsecond');
    await terminalShows(page, 'second');
    await reload(page, 'second');

    server.child.kill('SIGKILL');
    await page.getByText('Reconnecting').waitFor();
    await sandbox.serve({ port: Number(new URL(server.url).port) });
    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
    await page.locator('.xterm-screen').click({ position: { x: 2, y: 4 } });
    const inputMethod = await page.context().newCDPSession(page);
    await inputMethod.send('Input.imeSetComposition', { text: 'こうそ', selectionStart: 3, selectionEnd: 3 });
    await inputMethod.send('Input.insertText', { text: '酵素' });
    await terminalShows(page, '酵素first');
    await page.keyboard.insertText('。');
    await terminalShows(page, '酵素。first');
    await page.keyboard.press('Escape');
    await enter(page, ':wq');
    await terminalShows(page, '300');
    expect(read('notes.txt')).toBe('酵素。first\nsecond\n');
    await page.locator('.xterm-screen').hover();
    await expect
      .poll(async () => (await page.mouse.wheel(0, -10_000), page.locator('.xterm-rows').innerText()))
      .toContain('seq 300');
  });

  test('sends nothing of its own, whether it replays or has a second viewer', async () => {
    const { sandbox, server, page, read } = await withTerminal();
    const other = await openPage(sandbox, (await server.api.system.link()).url);
    await terminalShows(other, /[#$]/);
    await enter(page, String.raw`stty -icanon -echo; printf '\e[5n\e[c\e[?1004hlisten%s' ing; cat > heard`);
    await terminalShows(other, 'listening');
    await reload(other, 'listening');
    await page.keyboard.type('.');
    await expect.poll(() => read('heard')).toBe('\x1b[0n\x1b[?1;2c.');
  });

  test('shows true colour, opens printed files, and copies and pastes', async () => {
    const { page } = await withTerminal({ '図/notes.md': '# Found it' });
    await enter(page, String.raw`clear; printf '酵素 図/notes.%s \e[38;2;200;10;110mpink\e[0m\n' md`);
    const pink = page.locator('.xterm-rows span', { hasText: /^pink$/ });
    expect(await pink.evaluate((span) => getComputedStyle(span).color)).toBe('rgb(200, 10, 110)');

    await pink.dblclick({ force: true });
    await page.keyboard.press('Control+c');
    await page.keyboard.type('echo pasted-');
    await page.keyboard.press('Control+v');
    await terminalShows(page, 'echo pasted-pink');

    await page.locator('.xterm-screen').hover({ position: { x: 90, y: 6 } });
    await page.locator('.xterm-cursor-pointer').click({ position: { x: 90, y: 6 } });
    await page.getByRole('heading', { name: 'Found it' }).waitFor();
    await screenshot(page, 'terminal');
  });

  test('paints all of 24 terminals', async () => {
    const { sandbox, page } = await withTerminal();
    const painted = page.locator('.xterm-rows', { hasText: 'painted-2' });
    for (const [name, count] of [
      ['one', 12],
      ['two', 24],
    ] as const) {
      await sandbox.json([
        'screen',
        'new',
        '--name',
        name,
        '--terminals',
        '12',
        '--run',
        'clear; echo painted-$((1 + 1))',
      ]);
      await expect.poll(() => painted.count()).toBe(count);
    }
    await sandbox.json(['screen', 'show', 'one']);
    await expect.poll(() => painted.first().isVisible()).toBe(true);
  });

  test('explains a dead keeper and an ended shell, and catches up after a flood', async () => {
    const { sandbox, page } = await withTerminal();
    await enter(page, 'seq 500000');
    await terminalShows(page, /499999\s+500000/);
    const lineCount = () =>
      page.evaluate('document.querySelector(".xterm").parentElement.xterm.buffer.active.length');
    await expect.poll(lineCount).toBeGreaterThan(10_000);

    await endKeeper(sandbox.stateDir);
    await page.getByText('shell was lost').waitFor();
    await terminalShows(page, /500000[^]*[#$][^]*[#$]/);
    await screenshot(page, 'terminal-revived');
    await button(page, 'Got it').click();
    await page.locator('.xterm-screen').click();
    await enter(page, 'exit 4');
    await page.getByText('exit code 4').waitFor();
    await button(page, 'Start again').click();
    await page.getByText('exit code 4').waitFor({ state: 'detached' });
    await page.locator('.xterm-screen').click();
    await enter(page, 'echo back-$((1 + 1))');
    await terminalShows(page, 'back-2');
  });
});
