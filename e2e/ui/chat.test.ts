import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ask, button, composer, pane, screenshot } from '../support/browser.ts';
import { openChat } from '../support/chat-page.ts';
import { useModel } from '../support/model-setup.ts';
import { lacks } from '../support/requirements.ts';
import { bash, SCRIPTED_KEY } from '../support/scripted-model.ts';
import { drag, tab } from './layout-support.ts';
import { treeRow } from './provenance-support.ts';

const files = { 'notes.md': '# Notes', '酵素反応速度の測定データ_とても長い名前のファイル.csv': 'a,b' };

describe.skipIf(lacks('chromium'))('the chat', () => {
  test('keeps text through a refusal and an input method, in its own session', async () => {
    const { page, sandbox, api, model } = await openChat({ withModel: false });
    await page.keyboard.type('hello');
    await composer(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    expect(await composer(page).inputValue()).toBe('hello');
    expect(await page.getByRole('dialog').count()).toBe(0);
    await page.keyboard.press('Enter');
    await button(page.getByRole('dialog', { name: 'Models' }), 'Close').click();
    expect(await composer(page).inputValue()).toBe('hello');
    await button(page, 'New chat').click();
    await expect.poll(() => composer(page).inputValue()).toBe('');

    await useModel(api, model);
    await button(page, 'm1').waitFor();
    rmSync(sandbox.project, { recursive: true });
    await ask(page, 'still here');
    await page.getByRole('tabpanel').getByRole('alert').getByText('does not exist').first().waitFor();
    expect(await composer(page).inputValue()).toBe('still here');
  });

  test('retries after a wrong key, keeps hostile Markdown as text, and denies and stops after a reload', async () => {
    const { page, log, api, model } = await openChat({ files });
    const say =
      '<img src=x onerror=alert(1)> [go](javascript:alert(1)) ![far](http://127.0.0.1:1/a.png) $5 and $10, \\(x^2\\) 酵素の反応速度';
    model
      .on('first', { say })
      .on('second', bash('touch made'))
      .on('third', { say: 'Thinking on', hold: new Promise(() => undefined) });
    await api.models.connect({ providerId: 'lab', key: 'wrong' });
    await ask(page, 'first');
    await button(page, 'Model settings').waitFor();
    await api.models.connect({ providerId: 'lab', key: SCRIPTED_KEY });
    await button(page, 'Retry').click();
    await log.locator('.katex').waitFor();
    expect(await log.innerText()).toMatch(/<img src=x.*\$5 and \$10/s);
    expect(await log.locator('img, a[href^=javascript]').count()).toBe(0);

    await button(page, 'Send').waitFor();
    await ask(page, 'second');
    await button(page, 'Deny').waitFor();
    await page.reload();
    await page.setViewportSize({ width: 568, height: 800 });
    await button(page, 'Deny').waitFor();
    await screenshot(page, 'narrow');
    await button(page, 'Deny').click();
    await log.getByText('Denied').waitFor();
    await button(page, 'Send').waitFor();
    await ask(page, 'third');
    await log.getByText('Thinking').waitFor();
    await page.reload();
    await button(page, 'Stop').click();
    await log.getByText('Stopped', { exact: true }).waitFor();
  });

  test('stays put while text streams below, and through a drag', async () => {
    const { page, log, model } = await openChat({ files });
    const { promise: hold, resolve: release } = Promise.withResolvers();
    const lines = Array.from({ length: 80 }, (_, index) => `Line ${index}.`).join('\n\n');
    model.on('long', { say: lines, hold, call: ['glob', { pattern: '*.md' }] }, { say: lines });
    await ask(page, 'long');
    const top = () => log.evaluate((element) => element.scrollTop);
    await log.getByText('Line 79.').waitFor();
    await expect.poll(top).toBeGreaterThan(1500);
    await log.hover();
    await page.mouse.wheel(0, -5000);
    await expect.poll(top).toBe(0);
    await page.mouse.wheel(0, 300);
    await expect.poll(top).toBe(300);
    release(undefined);
    await button(page, 'Send').waitFor();
    expect(await top()).toBe(300);

    await composer(page).fill('a draft');
    await treeRow(page, 'notes.md').click();
    await pane(page, 'notes.md').getByRole('heading').waitFor();
    await drag(page, tab(page, 'long'), pane(page, 'notes.md'), [0.9, 0.5]);
    await expect.poll(async () => (await log.boundingBox())?.x).toBeGreaterThan(800);
    expect([await top(), await composer(page).inputValue()]).toEqual([300, 'a draft']);
    await button(page, 'Jump to latest').click();
    await button(page, 'Jump to latest').waitFor({ state: 'detached' });
  });
});
