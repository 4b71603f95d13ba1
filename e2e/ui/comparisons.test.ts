import { describe, expect, test } from 'vitest';
import { read } from '../provenance/support.ts';
import { equipAgents } from '../support/agents.ts';
import { button, openPage } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { bash } from '../support/scripted-model.ts';
import { sharedWorkbench } from '../support/workbench.ts';
import { frontPane, review } from './provenance-support.ts';

const FIT = `case $PWD in */claude/*) slope=49.7 y=30;; *) slope=52.1 y=10;; esac
echo "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 160'><path d='M20 140L280 $y' stroke='#47a'/></svg>" > fit.svg
echo '{"birds": 342}' > '酵素 results of the fit.json'
echo "Slope: $slope" | tee notes.md
`;

describe.skipIf(lacks('chromium'))('in the workbench', () => {
  const bench = sharedWorkbench((sandbox, model) => equipAgents(sandbox, model, ['claude', 'codex']));

  test('two agents are compared, and one is kept after a clash is decided', async () => {
    const { sandbox, server, model } = bench;
    sandbox.write({ 'fit.sh': FIT, 'notes.md': 'Nothing yet\n' });
    model.on('Fit mass', bash('sh fit.sh', { escalated: true }), {
      say: (result) =>
        `Mass rises with flipper length. The slope is **${/Slope: (\S+)/.exec(result)?.[1]}** g/mm.`,
    });
    await server.api.projects.open({ path: sandbox.project });
    const page = await openPage(sandbox, server.link);
    const pane = frontPane(page);
    await button(page.getByRole('navigation'), 'Compare agents').click();
    await pane.getByLabel('Message for every agent').fill('Fit mass against flipper length');
    await pane.getByLabel('Agent 1', { exact: true }).selectOption({ label: 'Codex' });
    await review(page, 'comparison-new');
    await button(pane, 'Ask 2 agents').click();

    const [codex, claude] = ['Codex', 'Claude Code'].map((name) => pane.getByRole('region', { name }));
    await button(codex, 'Allow').click();
    await codex.getByRole('img', { name: 'fit.svg' }).waitFor();
    await button(claude, 'Allow').waitFor();
    await review(page, 'comparison-live');
    await button(claude, 'Allow').click();
    await pane.getByRole('row', { name: /slope Differs 52.1 answer 49.7/ }).waitFor();

    sandbox.write({ 'notes.md': 'My own notes\n' });
    await button(claude, 'Keep this one').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByText('My own notes').waitFor();
    expect(await button(dialog, 'Keep').isDisabled()).toBe(true);
    await dialog.getByLabel('Leave it as I have it').check();
    await review(page, 'comparison-keep');
    await button(dialog, 'Keep').click();
    await claude.getByText('Kept', { exact: true }).waitFor();
    expect([read(sandbox, 'notes.md'), read(sandbox, 'fit.svg')]).toEqual([
      'My own notes\n',
      expect.stringContaining('280 30'),
    ]);
    await button(page.getByRole('navigation'), 'Fit mass against flipper length').waitFor();

    model.on('Count the birds', { fail: { status: 400, message: 'Not today' } });
    await button(pane, 'All comparisons').click();
    await pane.getByLabel('Message for every agent').fill('Count the birds');
    await button(pane, 'Add a third agent').click();
    await button(pane, 'Ask 3 agents').click();
    const opencode = pane.getByRole('region', { name: 'OpenCode' });
    await expect.poll(() => button(pane, 'Retry').count()).toBe(3);
    model.on('Count the birds', { say: 'The count is 342.' });
    await button(opencode, 'Retry').click();
    await opencode.getByText('The count is 342.').waitFor();
    await review(page, 'comparison-three');
    await button(pane, 'Discard').click();
    await button(dialog, 'Discard').click();
    await pane.getByLabel('Message for every agent').waitFor();
    await expect.poll(() => pane.innerText()).not.toContain('Count the birds');

    await button(page.getByRole('navigation'), 'Settings').click();
    await button(pane, 'Editors').click();
    const { program } = await server.api.editors.command();
    expect(JSON.parse(await pane.locator('pre').innerText()).agent_servers.Benchtop.command).toBe(program);
    await review(page, 'editor-settings');
  });
});
