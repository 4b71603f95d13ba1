import { describe, expect, test } from 'vitest';
import { addDesktop, startInstrument } from '../computer/desktop.ts';
import { ask, button, openPage, pane, screenshot } from '../support/browser.ts';
import { refIn } from '../support/references.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import type { Step } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';

const on = (words: string, verb: string, input = {}): Step => ({
  call: [`benchtop_computer_${verb}`, ([, tree]) => ({ ref: refIn(JSON.parse(tree).text, words), ...input })],
});

describe.skipIf(lacks('chromium', 'desktop'))('computer use', () => {
  test('once it is switched on and the program approved, an agent fills in a dialog, until it is stopped', async () => {
    const sandbox = new Sandbox();
    await addDesktop(sandbox);
    const { printed } = startInstrument(sandbox);
    const { server, model } = await startWorkbench(sandbox);
    model.on(
      'Start the run',
      { call: ['benchtop_computer_list', {}] },
      { call: ['benchtop_computer_read', ([list]) => ({ ref: JSON.parse(list).apps[0].windows[0].ref })] },
      on('Sample', 'set', { value: 'S-12' }),
      on('Gain', 'set', { value: 4 }),
      on('Dark frame', 'click'),
      on('Serial number', 'set', { value: 'B-2' }),
      on('Start', 'click', { expectClosed: true }),
      { say: 'The run has begun.', hold: new Promise(() => undefined) },
    );
    await server.api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, server.link);
    await button(page, 'Settings').click();
    await button(pane(page, 'Settings'), 'Computer use').click();
    await page.getByLabel('Let agents operate').click();
    await page.getByText('It works, and sees 1 program.').waitFor();
    await screenshot(page, 'computer-settings');

    await button(page, 'New chat').first().click();
    await ask(page, 'Start the run');
    await page.getByText('See and operate the program spectrometer').waitFor();
    await button(page, 'Allow').click();
    await page.getByText('The run has begun.').waitFor();
    expect(JSON.parse(await printed)).toEqual({ sample: 'S-12', gain: 4, dark: true });
    expect(
      model.heard
        .at(-1)
        .results.slice(2)
        .map((result) => JSON.parse(result)),
    ).toMatchObject([
      {
        verdict: 'verified',
        expected: 'S-12',
        actual: 'S-12',
        changes: [expect.stringContaining('= "S-12"')],
      },
      { verdict: 'verified', actual: '4' },
      { verdict: 'verified', actual: 'checked' },
      { verdict: 'failed', expected: 'B-2', actual: 'A-113' },
      { verdict: 'verified', changes: [expect.stringMatching(/^- dialog "Acquire"/)] },
    ]);

    const banner = page.getByRole('status').filter({ hasText: 'An agent is operating spectrometer' });
    await page.emulateMedia({ colorScheme: 'dark' });
    await screenshot(page, 'computer-banner');
    await button(banner, 'Stop').click();
    await banner.waitFor({ state: 'detached' });
    await button(page, 'Send').waitFor();
  });
});
