import { describe, expect, test } from 'vitest';
import { LoopEngine } from '../../main/research/loops/engine.ts';
import { button, openPage, pane, screenshot } from '../support/browser.ts';
import { AGENT, MadeUpStudy } from '../support/made-up-study.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { review } from './provenance-support.ts';

describe.skipIf(lacks('chromium'))('the study pane', () => {
  test('start a study, see a deviation, mend a claim, approve compute and hand off', async () => {
    const sandbox = new Sandbox();
    const server = await sandbox.serve();
    await server.api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, server.link);
    const [study, dialog] = [pane(page, 'Study'), page.getByRole('dialog')];

    await button(page, 'Study').click();
    await study.getByLabel('Title').fill('Penguin mass');
    await study.getByLabel('Question').fill('Which is heavier?');
    await screenshot(page, 'study-start');
    await button(study, 'Start the study').click();
    await button(study, 'Hand off').click();
    await study.getByText(/only a draft.*not ready: Framing/).waitFor();
    await screenshot(page, 'study-draft');

    using made = new MadeUpStudy(sandbox.project, sandbox.stateDir);
    await made.completeWithDeviation();
    made.smuggle('claim', { text: 'Diet explains it', status: 'observed' });
    const loop = new LoopEngine(made.records, AGENT);
    await loop.start(
      {
        objective: 'A clear figure',
        gates: [{ name: 'clear', check: 'reported', target: 'Legible in grey' }],
      },
      () => undefined,
    );
    await loop.plan({ action: 'Draw it' });
    await loop.trace({ summary: 'Drew a box plot' });
    await loop.report([{ gate: 'clear', passed: false, evidence: 'Two species look alike', score: 0.5 }]);
    await study.getByText('Two species look alike').waitFor();
    expect(await study.innerText()).toMatch(/names nothing[^]*Critical[^]*Deviated[^]*p < 0.05 → p < 0.1/);
    await review(page, 'study');

    await button(study, 'Approve…').click();
    await screenshot(page, 'study-approve');
    await button(dialog, 'Approve').click();
    await study.getByText('Waiting for approval').waitFor({ state: 'detached' });
    await study.getByText('Observed: Diet explains it').click();
    await button(study, 'Correct…').click();
    await dialog.getByLabel('A field guide').check();
    await screenshot(page, 'study-correct');
    await button(dialog, 'Record').click();
    await button(study, 'Stop the loop').click();
    await study.getByText('A person stopped it.').waitFor();
    await screenshot(page, 'study-records');
    await button(study, 'Hand off').click();
    await study.getByText('ready to hand over').waitFor();
    expect(made.read('study/PORTAL.html')).toContain('This plan, as it is shown.');

    await button(study, 'Fork…').click();
    await dialog.getByLabel('Name').fill('Females');
    await dialog.getByLabel('Reason').fill('A subgroup');
    await button(dialog, 'Fork').click();
    await dialog.waitFor({ state: 'detached' });
    expect(await server.api.projects.list()).toContainEqual(expect.objectContaining({ name: 'Females' }));
  });
});
