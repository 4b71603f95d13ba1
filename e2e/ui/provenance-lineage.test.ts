import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { AgentShell, record, shell } from '../provenance/support.ts';
import { button, openPage, pane, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import {
  FIGURE,
  frontPane,
  inspect,
  viewFromTree,
  openProject,
  rates,
  RAW,
  recordPipeline,
  review,
} from './provenance-support.ts';

const READABLE_HEIGHT = 36;

async function isReadableIn(graph: Locator, node: Locator): Promise<boolean> {
  const [frame, box] = [await graph.boundingBox(), await node.boundingBox()];
  const across = box.x >= frame.x && box.x + box.width <= frame.x + frame.width;
  return (
    across &&
    box.y >= frame.y &&
    box.y + box.height <= frame.y + frame.height &&
    box.height >= READABLE_HEIGHT
  );
}

describe.skipIf(lacks('chromium', 'python', 'strace'))('the lineage graph', () => {
  test('leads from raw data to a result, and every node opens', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    sandbox.write({ 'methods.md': '# Methods\n', 'protocol.txt': '25 °C\n' });
    await record(sandbox, ['sh', '-c', `cat methods.md ${FIGURE} > report.md`], ['--input', 'protocol.txt']);
    const { page } = await openProject(sandbox);
    await button(await viewFromTree(page, RAW), 'Lineage').click();
    await button(frontPane(page), 'report.md Result').waitFor();
    await page.getByRole('tab', { name: 'Lineage' }).press('Delete');

    await button(await inspect(page, FIGURE), 'Lineage').click();
    const graph = pane(page, 'Lineage of rates.svg');
    await button(graph, 'clean.csv Result').waitFor();
    sandbox.write({ 'plot.py': 'print("changed")\n' });
    await button(graph, 'python3 plot.py Out of date').waitFor();
    await button(graph, 'report.md Out of date').waitFor();
    expect(await graph.getByRole('listitem').allInnerTexts()).toEqual([
      'seen as it happened',
      'stated by the caller',
    ]);
    await page.setViewportSize({ width: 1100, height: 720 });
    await page.mouse.move(0, 0);
    await screenshot(page, 'lineage');
    await review(page, 'lineage');

    await button(graph, 'Fit').focus();
    for (const _stop of ['the data', 'the script', 'the step']) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await pane(page, 'Runs').getByRole('definition').getByText('sh clean.sh').waitFor();
    await page.getByRole('tab', { name: 'Lineage' }).click();
    await button(graph, 'plot.py Changed since').click();
    await pane(page, 'plot.py (as it was)').locator('.view-line', { hasText: 'import' }).waitFor();
  });

  test('stays live with the sidebar closed', async () => {
    const sandbox = new Sandbox();
    await recordPipeline(sandbox);
    const { api, link } = await sandbox.serve();
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const panes = { one: { kind: 'viewer', state: { view: 'lineage', projectId, path: FIGURE } } };
    await api.layout.save({
      ...(await api.layout.get()),
      sidebar: { open: false, width: 248 },
      screens: [{ id: 'main', name: '', panes, arrangement: null }],
    });
    const page = await openPage(sandbox, link);
    await button(page, 'clean.csv Result').waitFor();
    sandbox.write({ [RAW]: rates(1) });
    await button(page, 'clean.csv Out of date').waitFor();
    await button(page, 'Rebuild').click();
    await page.getByRole('dialog', { name: 'Rebuild 2 results' }).getByText('sh clean.sh').waitFor();
  });

  test('folds 200 tables, and keeps the one that changed in view', async () => {
    const sandbox = new Sandbox();
    const plate = (n: number) => `plates/a-rather-long-folder-name/培养皿-with-a-long-name-${n}.csv`;
    sandbox.write(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [plate(n), `${n}\n`])));
    await shell(sandbox, 'cat plates/*/*.csv > all.csv');
    sandbox.write({ [plate(7)]: 'changed\n' });
    const { page } = await openProject(sandbox);
    const inspector = await inspect(page, 'all.csv');
    await button(inspector, 'Show 194 more').waitFor();
    await review(page, 'many-inputs');
    await button(inspector, 'Lineage').click();
    const graph = page.getByRole('region', { name: 'around all.csv' });
    await expect.poll(() => isReadableIn(graph, graph.getByTitle(plate(7)))).toBe(true);
    await review(page, 'fan-in');
    await button(page, 'Unfold').click();
    await expect.poll(() => graph.getByRole('button').count()).toBe(202);
    await expect.poll(() => isReadableIn(graph, button(graph, 'all.csv Out of date'))).toBe(true);
    await screenshot(page, 'fan-in-unfolded');
    await button(page, 'Fold').click();
    await graph.getByRole('button', { name: /^199 files/ }).click();
    await page.getByPlaceholder('Search this group').fill('-142.');
    await page.keyboard.press('Enter');
    await pane(page, 'name-142.csv').waitFor();
  });

  test('keeps a chain of 100 steps readable, and pans and zooms', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'chain/0.txt': '0\n', 'step.sh': 'cat chain/$1.txt > $2; echo $1 >> $2\n' });
    await using agent = new AgentShell(sandbox);
    for (let n = 0; n < 100; n++) {
      await agent.run(`sh step.sh ${n} ${n < 99 ? `chain/${n + 1}.txt` : 'end.txt'}`);
    }
    const { page } = await openProject(sandbox);
    await button(await inspect(page, 'end.txt'), 'Lineage').click();
    const graph = page.getByRole('region', { name: 'around end.txt' });
    const end = button(graph, 'end.txt Result');
    for (const node of [end, graph.getByRole('button', { name: /^\d+ more steps/ })]) {
      await expect.poll(() => isReadableIn(graph, node)).toBe(true);
    }
    await screenshot(page, 'chain');
    await button(page, 'Unfold').click();
    await button(graph, '50.txt Result in chain/').waitFor();
    await expect.poll(() => isReadableIn(graph, end)).toBe(true);
    await screenshot(page, 'chain-unfolded');

    const before = await end.boundingBox();
    await page.mouse.move(270, 200);
    await page.mouse.down();
    await page.mouse.move(270, 500);
    await page.mouse.up();
    expect((await end.boundingBox()).y).toBeCloseTo(before.y + 300, 0);
    await button(page, 'Zoom in').click();
    expect((await end.boundingBox()).height).toBeCloseTo(before.height * 1.25);
    await button(frontPane(page), 'Fit').click();
    expect(await graph.evaluate((frame) => frame.scrollHeight - frame.clientHeight)).toBe(0);
    await button(page, 'Go to end.txt').click();
    expect(await isReadableIn(graph, end)).toBe(true);
  });
});
