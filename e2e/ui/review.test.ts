import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { recordEnzyme, REPORT } from '../review/enzyme.ts';
import { button, composer, openPage, pane, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { write } from '../support/scripted-model.ts';
import { startWorkbench } from '../support/workbench.ts';
import { openFromTree, review } from './provenance-support.ts';

describe.skipIf(lacks('chromium', 'python'))('the review pane', () => {
  test('follow a number to its source, dismiss a finding, ask for a fix and for an opinion', async () => {
    const { sandbox, server, model } = await startWorkbench();
    await recordEnzyme(sandbox);
    const added = '\nThe bath was at 37.2 °C, for 30 min. The groups differ, t(21) = 1.61, p = .02.\n';
    sandbox.write({ 'report.md': REPORT.replace('110.7 in', '110.9 in') + added });
    model.on('second opinion', write('edited.txt', 'x'), {
      say: 'The groups were **not matched** for substrate.',
    });
    await server.api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, server.link);
    const dialog = page.getByRole('dialog');

    await button(await openFromTree(page, 'report.md'), 'Review').click();
    const reviewed = pane(page, 'Review of report.md');
    const findings = reviewed.getByRole('region', { name: 'Findings' });
    const row = (text: string) => findings.getByRole('listitem').filter({ hasText: text });
    await button(reviewed, '110.9: No source').waitFor();
    await review(page, 'review');

    await button(row('37.2'), 'Dismiss…').click();
    await dialog.getByLabel('Reason').fill('Set on the water bath');
    await button(dialog, 'Dismiss').click();
    await findings.getByText('Dismissed (1)').click();
    await findings.getByText(/Set on the water bath/).waitFor();
    await button(findings, 'Bring it back').click();
    await button(row('37.2'), 'Show').click();

    await button(reviewed, 'Ask the Reviewer').click();
    const opinion = reviewed.getByRole('region', { name: 'Second opinion' });
    await opinion.getByText('not matched').waitFor();
    expect(await opinion.innerText()).toContain("A model's opinion");
    expect(existsSync(path.join(sandbox.project, 'edited.txt'))).toBe(false);

    await button(reviewed, '141.6: Traced').click();
    await dialog.getByText('treated.mean').waitFor();
    await screenshot(page, 'review-source');
    await button(dialog, 'results.json').click();
    await pane(page, 'results.json').getByText('Line 4, column 1').waitFor();

    await button(row('110.9'), 'Ask the agent to fix').click();
    await expect.poll(() => composer(page).inputValue()).toContain('report.md:5: 110.9 is in no recorded');
    await screenshot(page, 'review-fix');
    sandbox.write({ 'report.md': REPORT });
    await findings.getByText('No findings').waitFor();
  });
});
