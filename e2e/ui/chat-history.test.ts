import { describe, expect, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { writeTurns } from '../support/stored-chat.ts';

describe.skipIf(lacks('chromium'))('a long history', () => {
  test('opens its oldest chat of 121, and draws only a few of 5,000 messages', async () => {
    const sandbox = new Sandbox();
    const { api, link } = await sandbox.serve();
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const { id } = await api.sessions.create({ projectId, title: 'The oldest' });
    writeTurns(sandbox.project, id, 2500);
    for (let index = 0; index < 120; index += 1) await api.sessions.create({ projectId, title: 'Newer' });

    const page = await openPage(sandbox, link);
    const [oldest, older] = [button(page, 'The oldest'), button(page, 'Show older chats')];
    await expect
      .poll(async () => {
        await older.evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
        return oldest.count();
      })
      .toBe(1);
    expect(await button(page, 'Newer').count()).toBe(120);

    await oldest.click();
    const log = page.getByRole('log');
    await log.getByText('Answer 2500').waitFor();
    expect(await log.locator('*').count()).toBeLessThan(2000);
    await log.hover();
    await page.mouse.wheel(0, -10_000_000);
    await log.getByText('Question 1', { exact: true }).waitFor();
    expect(await log.locator('*').count()).toBeLessThan(2000);
    await button(page, 'Jump to latest').click();
    await log.getByText('Answer 2500').waitFor();
  });
});
