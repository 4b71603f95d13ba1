import type { Page } from 'playwright-core';
import type { Api } from '../../shared/api/contract.ts';
import { newId } from '../../shared/domain/common.ts';
import type { Pane } from '../../shared/domain/layout.ts';
import { addScreen, summonScreen } from '../../shared/layout/screens.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { writeTurns } from '../support/stored-chat.ts';
import { type Benchmark, median, type Result } from './benchmark.ts';
import { launchChromium } from './launch.ts';

const PANES_PER_SCREEN = 10;
const PANES_CYCLED = 100;
const SWITCHES = 40;
const SETTLE_MS = 1000;
/** Something that a pane of each kind shows only once it has its content. */
const LOADED = '[role=log] .katex, .xterm-rows span, .view-line span, h1, img';

interface Stage {
  sandbox: Sandbox;
  api: Api;
  page: Page;
  projectId: string;
}

function filePane({ sandbox, projectId }: Stage, extension: string, content: string): Pane {
  const path = `${newId('file')}.${extension}`;
  sandbox.write({ [path]: content });
  return extension === 'py'
    ? { kind: 'editor', state: { projectId, path } }
    : { kind: 'viewer', state: { view: 'file', projectId, path } };
}

/** Each shows something that no pane has shown before. */
const MAKERS: ((stage: Stage) => Pane | Promise<Pane>)[] = [
  async ({ api, sandbox, projectId }) => {
    const { id } = await api.sessions.create({ projectId });
    writeTurns(sandbox.project, id, 200);
    return { kind: 'chat', state: { sessionId: id } };
  },
  async ({ api, projectId }) => {
    const { id } = await api.terminals.create({ projectId, run: 'seq 3000' });
    return { kind: 'terminal', state: { terminalId: id } };
  },
  (stage) => filePane(stage, 'py', 'rate = vmax * s / (km + s)  # Michaelis and Menten\n'.repeat(2000)),
  (stage) =>
    filePane(stage, 'md', `# Report\n\n${'The rate *saturates* at high concentrations.\n\n'.repeat(100)}`),
  (stage) =>
    filePane(
      stage,
      'svg',
      '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="320"><circle r="99"/></svg>',
    ),
];

/** Shows a new Screen of ten panes, and waits until all have loaded. */
async function openScreen(stage: Stage): Promise<void> {
  const { api, page } = stage;
  const panes: Record<string, Pane> = {};
  for (let n = 0; n < PANES_PER_SCREEN; n += 1) panes[newId('pane')] = await MAKERS[n % MAKERS.length](stage);
  const id = newId('scr');
  for (let isSaved = false; !isSaved;) {
    isSaved = await api.layout.save(summonScreen(addScreen(await api.layout.get(), { id, panes }), id)).then(
      () => true,
      (error: unknown) => (reportOf(error).code === 'layoutChanged' ? false : Promise.reject(error)),
    );
  }
  for (const paneId of Object.keys(panes)) {
    await page.locator(`#${paneId}`).locator(LOADED).first().waitFor({ state: 'attached' });
  }
}

/** From the key press until the frame that shows the other Screen has been drawn. */
function timeSwitch(page: Page, number: number): Promise<number> {
  return page.evaluate(async (key) => {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const start = performance.now();
    const mod = navigator.userAgent.includes('Mac') ? 'metaKey' : 'ctrlKey';
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, [mod]: true, bubbles: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const elapsed = performance.now() - start;
    const shown = document.querySelector(`header li:nth-child(${key}) [aria-current=true]`);
    if (!shown) throw new Error('the Screen did not change');
    return elapsed;
  }, String(number));
}

async function cyclePanes(stage: Stage): Promise<void> {
  const { api, page } = stage;
  for (let opened = 0; opened < PANES_CYCLED; opened += PANES_PER_SCREEN) {
    const kept = (await api.terminals.list()).length;
    await openScreen(stage);
    for (let n = 0; n < PANES_PER_SCREEN; n += 1) await page.keyboard.press('ControlOrMeta+Alt+W');
    await page.locator('.dock-empty').waitFor();
    await page.locator('[aria-current=true] + [aria-label^="Close the Screen"]').click();
    for (const { id } of (await api.terminals.list()).slice(kept)) {
      await api.terminals.close({ terminalId: id });
    }
  }
}

async function memoryOf(page: Page) {
  await page.waitForTimeout(SETTLE_MS);
  const session = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass += 1) await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  return { megabytes: (usedSize + backingStorageSize) / 1e6, nodes, listeners: jsEventListeners };
}

export const screens: Benchmark = {
  name: 'screens',
  async run(bench): Promise<Result[]> {
    const sandbox = bench.sandbox();
    const { api, link } = await sandbox.serve();
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const page = await (await launchChromium(bench)).newPage({ viewport: { width: 1920, height: 1080 } });
    await page.goto(link);
    await page.getByRole('main').waitFor();
    const stage = { sandbox, api, page, projectId };

    await openScreen(stage);
    await openScreen(stage);
    const times: number[] = [];
    for (let n = 0; n < SWITCHES; n += 1) times.push(await timeSwitch(page, 2 + (n % 2)));

    // The first round compiles code and fills the sidebar.
    await cyclePanes(stage);
    const before = await memoryOf(page);
    await cyclePanes(stage);
    const after = await memoryOf(page);
    const detail = (['megabytes', 'nodes', 'listeners'] as const)
      .map((name) => `${Number(before[name].toFixed(1))} to ${Number(after[name].toFixed(1))} ${name}`)
      .join(', ');
    return [
      {
        what: 'Switching between Screens of ten loaded panes',
        value: median(times),
        unit: 'ms',
        atMost: 50,
        detail: `slowest of ${SWITCHES}: ${Math.max(...times).toFixed(0)} ms`,
      },
      {
        what: "The page's memory after 100 panes, against before",
        value: after.megabytes / before.megabytes,
        unit: '×',
        atMost: 1.05,
        detail,
      },
    ];
  },
};
