import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { spawn } from 'node-pty';
import type { Browser, Page } from 'playwright-core';
import { findProgram } from '../../main/platform/processes.ts';
import type { Sandbox } from '../support/sandbox.ts';
import {
  type Bench,
  type Benchmark,
  median,
  medians,
  millisecondsOf,
  ratio,
  type Result,
} from './benchmark.ts';
import { benchtop, jupyterLab, launchChromium, open } from './launch.ts';

const FLOOD_BYTES = 50_000_000;
const LINE = `${'0123456789 '.repeat(7)}\n`;
const ECHOES = 200;
const PATIENCE_MS = 300_000;

/** Both workbenches show xterm.js, and `window.benched` is the instance. */
async function ourTerminal(bench: Bench, browser: Browser): Promise<Page> {
  const workbench = benchtop(bench);
  const page = await openWithFlood(bench, browser, workbench);
  execFileSync(
    workbench.sandbox.command[0],
    [workbench.sandbox.command[1], 'session', 'new', '--directory', '.'],
    {
      cwd: workbench.sandbox.project,
      env: workbench.sandbox.env,
    },
  );
  await page.getByRole('button', { name: 'New terminal' }).first().click();
  await page.waitForFunction(() =>
    Boolean((window.benched = document.querySelector('.xterm')?.parentElement.xterm)),
  );
  return page;
}

async function theirTerminal(bench: Bench, browser: Browser, program: string): Promise<Page> {
  const workbench = jupyterLab(bench, program);
  const args = (port: number) => [...workbench.args(port), '--expose-app-in-browser'];
  const page = await openWithFlood(bench, browser, { ...workbench, args });
  await page.evaluate('jupyterapp.commands.execute("terminal:create-new").then(() => {})');
  await page.waitForFunction(() =>
    Boolean((window.benched = window.jupyterapp.shell.currentWidget?.content?._term)),
  );
  return page;
}

function prepare(sandbox: Sandbox): Sandbox {
  sandbox.write({ flood: LINE.repeat(FLOOD_BYTES / LINE.length) });
  return sandbox;
}

async function openWithFlood(
  bench: Bench,
  browser: Browser,
  workbench: ReturnType<typeof benchtop>,
): Promise<Page> {
  prepare(workbench.sandbox);
  const opened = await open(browser, workbench);
  bench.defer(() => opened[Symbol.asyncDispose]());
  return opened.page;
}

/** Waits until one of the last lines matches. */
function untilShown(page: Page, pattern: string): Promise<unknown> {
  const isShown = (source: string) => {
    const buffer = window.benched.buffer.active;
    const rows = [0, 1, 2].map((up) => Math.max(0, buffer.baseY + buffer.cursorY - up));
    return rows.some((row) => new RegExp(source).test(buffer.getLine(row).translateToString(true)));
  };
  return page.waitForFunction(isShown, pattern, { polling: 5, timeout: PATIENCE_MS });
}

async function enter(page: Page, command: string): Promise<void> {
  await page.evaluate('benched.focus()');
  await page.keyboard.type(`clear; ${command}`);
  await page.keyboard.press('Enter');
}

let marks = 0;

function flood(page: Page) {
  return async () => {
    marks += 1;
    await enter(page, `cat flood; echo end-$((${marks}))`);
    return millisecondsOf(() => untilShown(page, `^end-${marks}$`));
  };
}

/** From a key going down to its echo being parsed. */
function timeEchoes(): void {
  window.echoes = [];
  addEventListener('keydown', () => (window.pressed = performance.now()), true);
  window.benched.onCursorMove(() => {
    if (window.pressed) window.echoes.push(performance.now() - window.pressed);
    window.pressed = 0;
  });
}

function echo(page: Page) {
  return async () => {
    await enter(page, 'echo ready; cat');
    await untilShown(page, '^ready');
    await page.evaluate('window.echoes = []; window.pressed = 0');
    await page.keyboard.type('x'.repeat(ECHOES), { delay: 25 });
    const samples = await page.evaluate<number[]>('echoes');
    await page.keyboard.press('Control+c');
    return median(samples);
  };
}

function interrupt(page: Page) {
  return async () => {
    await enter(page, 'yes');
    await untilShown(page, '^y$');
    await page.waitForTimeout(1000);
    return millisecondsOf(async () => {
      await page.keyboard.press('Control+c');
      await untilShown(page, '[#$] ?$');
    });
  };
}

/** With a client attached to a pty, and nothing drawing it. */
function throughTmux(sandbox: Sandbox, tmux: string) {
  const args = ['-S', path.join(sandbox.root, 'tmux'), '-f', '/dev/null', 'new-session', 'cat flood'];
  return () =>
    millisecondsOf(
      () =>
        new Promise((resolve) =>
          spawn(tmux, args, { cols: 150, rows: 40, cwd: sandbox.project, env: sandbox.env }).onExit(resolve),
        ),
    );
}

export const terminal: Benchmark = {
  name: 'terminal',
  async run(bench) {
    const browser = await launchChromium(bench);
    const ours = await ourTerminal(bench, browser);
    const [jupyter, tmux] = ['jupyter-lab', 'tmux'].map((name) => findProgram(name, process.env));
    const pages = jupyter ? [ours, await theirTerminal(bench, browser, jupyter)] : [ours];
    for (const page of pages) {
      await untilShown(page, '[#$] ?$');
      await page.evaluate(timeEchoes);
    }

    const compared = (what: string, [value, theirs]: number[], atMost: number): Result =>
      jupyter
        ? ratio(`${what}, against JupyterLab`, value, theirs, atMost)
        : { what, value, unit: 'ms', detail: 'jupyter-lab is not on PATH' };
    const echoes = await medians(3, ...pages.map(echo));
    const floods = await medians(3, ...pages.map(flood));
    const [viaTmux] = tmux ? await medians(3, throughTmux(prepare(bench.sandbox()), tmux)) : [];
    const [stopped] = await medians(5, interrupt(ours));
    return [
      compared('50 MB through a terminal', floods, 1 / 4),
      tmux
        ? ratio('50 MB through a terminal, against tmux', floods[0], viaTmux)
        : { what: '50 MB through a terminal', value: floods[0], unit: 'ms', detail: 'tmux is not on PATH' },
      compared('Echo of a key', echoes, 1.5),
      { what: 'Ctrl+C stops yes', value: stopped, unit: 'ms', atMost: 300 },
    ];
  },
};
