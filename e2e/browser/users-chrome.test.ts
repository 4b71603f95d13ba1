import { readFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../main/platform/processes.ts';
import { lacks } from '../support/requirements.ts';
import { PASSWORD, startSite } from './site.ts';
import { browsingWorkbench } from './support.ts';

describe.skipIf(lacks('chromium', 'wholeChromium'))("the user's own browser", () => {
  const { bench, set, agent } = browsingWorkbench();

  test('lends its cookies and only the tab that is given, and is left open', async () => {
    const { sandbox } = bench;
    const site = await startSite({
      '/mail': '<title>Mail</title>Private letters',
      '/papers': '<a href="/paper.pdf" target="_blank">Paper</a>',
    });
    // Its own folder is where Benchtop looks for a Chromium that is running.
    const theirs = await chromium.launchPersistentContext(path.join(sandbox.home, '.config/chromium'), {
      executablePath: findProgram('chromium', process.env),
      env: sandbox.env,
      args: ['--remote-debugging-port=0'],
    });
    onTestFinished(() => theirs.close());
    const own = await theirs.newPage();
    await own.goto(site.origin);
    await own.getByLabel('Password').fill(PASSWORD);
    await own.getByRole('button', { name: 'Sign in' }).click();
    await own.getByText('page 1').waitFor();
    await own.goto(`${site.origin}/mail`);
    const pagesBefore = theirs.pages().length;

    await set({ browserMode: 'chrome' });
    const { use, ref, chat } = await agent();
    const { browser } = chat.api;
    expect(await use('open', { url: site.origin })).toMatchObject({ tab: { title: 'Samples' } });
    expect((await use('tabs')).tabs).toHaveLength(1);

    const asked = own.waitForEvent('dialog');
    const answer = own.evaluate(() => confirm('Send?'));
    const dialog = await asked;
    await use('snapshot');
    await dialog.accept();
    expect(await answer).toBe(true);

    expect(await use('download', { ref: await ref('Notes'), path: 'notes.txt' })).toMatchObject({
      path: 'notes.txt',
    });
    expect(readFileSync(path.join(sandbox.project, 'notes.txt'), 'utf8')).toBe('depth 12\n');

    await use('open', { url: `${site.origin}/papers` });
    expect(await use('download', { ref: await ref('Paper') })).toMatchObject({ path: 'downloads/paper.pdf' });

    const [other, ...more] = await browser.others();
    expect([other.title, more]).toEqual(['Mail', []]);
    await browser.give({ projectId: chat.projectId, owner: chat.sessionId, tab: other.id });
    expect(await use('text')).toMatchObject({ text: 'Private letters' });

    await set({ browserMode: 'chrome', browserIdleSeconds: 1 });
    await expect.poll(() => theirs.pages().length).toBe(pagesBefore);
    await set({ browserMode: 'off' });
    await own.goto(`${site.origin}/samples`);
    expect(await own.title()).toBe('Samples');
  });
});
