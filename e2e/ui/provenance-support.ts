import axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { record } from '../provenance/support.ts';
import { button, openPage, screenshot } from '../support/browser.ts';
import type { Sandbox } from '../support/sandbox.ts';

const WIDE = { width: 1440, height: 900 };
/** The sidebar, and a pane of 320 px. */
const NARROW = { width: 568, height: 760 };

export const RAW = 'data/酵素 rates.csv';
export const FIGURE = 'results/figures/rates.svg';

const PLOT = `import csv, os
rows = list(csv.reader(open('clean.csv')))
bars = ''.join(f'<rect x="{40 + 110 * n}" y="{300 - int(rate)}" width="80" height="{rate}" fill="#47a"/>' for n, (_, rate) in enumerate(rows))
os.makedirs('results/figures', exist_ok=True)
open('${FIGURE}', 'w').write(f'<svg xmlns="http://www.w3.org/2000/svg" width="480" height="320">{bars}</svg>')
print('plotted', len(rows), 'rates')
`;

export function rates(first: number): string {
  return `# sample,rate\na,${first}\nb,150\nc,200\nd,230\n`;
}

/** Raw data, a shell step that cleans it, and a Python step that draws it. */
export async function recordPipeline(sandbox: Sandbox): Promise<void> {
  sandbox.write({ [RAW]: rates(76), 'clean.sh': `grep -v '^#' '${RAW}' > clean.csv\n`, 'plot.py': PLOT });
  await record(sandbox, ['sh', 'clean.sh']);
  await record(sandbox, ['python3', 'plot.py']);
}

export async function openProject(sandbox: Sandbox) {
  const server = await sandbox.serve();
  const { id: projectId } = await server.api.projects.open({ path: sandbox.project });
  const page = await openPage(sandbox, server.link);
  return { page, server, projectId, sidebar: page.getByRole('navigation'), dialog: page.getByRole('dialog') };
}

export function frontPane(page: Page): Locator {
  return page.locator('[role=tabpanel]:not([data-behind])');
}

export function treeRow(page: Page, path: string): Locator {
  return page.getByRole('region', { name: 'Files' }).getByTitle(path, { exact: true });
}

/** Opens a file from the tree, through whichever of its folders are closed: with a click, or an item of its menu. */
export async function openFromTree(page: Page, path: string, item?: string): Promise<Locator> {
  const parts = path.split('/');
  for (let depth = 1; depth < parts.length; depth += 1) {
    const row = treeRow(page, parts.slice(0, depth).join('/'));
    if ((await row.getAttribute('aria-expanded')) !== 'true') await row.click();
  }
  await treeRow(page, path).click({ button: item ? 'right' : 'left' });
  if (item) await page.getByRole('menuitem', { name: item }).click();
  return page.getByRole('tabpanel', { name: parts.at(-1), exact: true });
}

/** In a viewer, which later panes join as tabs. An editor would keep a column of its own. */
export function viewFromTree(page: Page, path: string): Promise<Locator> {
  return openFromTree(page, path, path.endsWith('.svg') ? undefined : 'Open as read-only text');
}

export async function inspect(page: Page, path: string): Promise<Locator> {
  const inspector = (await viewFromTree(page, path)).getByRole('region', { name: 'Made by' });
  const bar = inspector.getByRole('button', { name: /made by/i });
  if ((await bar.getAttribute('aria-expanded')) === 'false') await bar.click();
  await button(inspector, 'Lineage').waitFor();
  return inspector;
}

/** Checks what is in view with axe, wide and light and then narrow and dark, and that nothing sticks out. */
export async function review(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  for (const [colorScheme, size] of [
    ['light', WIDE],
    ['dark', NARROW],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize(size);
    await expect.poll(async () => (await frontPane(page).boundingBox())?.width).toBe(size.width - 248);
    await screenshot(page, `${name}-${colorScheme}`);
    await expect.poll(() => page.evaluate(faults), { timeout: 20_000 }).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize(WIDE);
}

async function faults(): Promise<string[]> {
  const subject =
    document.querySelector('[role=dialog]') ?? document.querySelector('.pane:not([data-behind])');
  const { violations } = await window.axe.run({ include: [subject], exclude: ['.monaco-editor'] });
  const scrollsSideways = [subject, ...subject.querySelectorAll('div:not(.monaco-editor *)')].filter(
    (element) =>
      element.scrollWidth > element.clientWidth && /auto|hidden/.test(getComputedStyle(element).overflowX),
  );
  return [
    ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ...scrollsSideways.map(({ className }) => `too wide: ${className}`),
  ];
}
