import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { type Browser, chromium } from 'playwright-core';
import { findFreePort } from '../../main/platform/ports.ts';
import { findProgram } from '../../main/platform/processes.ts';
import { findChromium } from '../support/requirements.ts';
import { BUILT_COMMAND, type Sandbox, type Started } from '../support/sandbox.ts';
import { SYSTEM_NODE } from '../support/system-node.ts';
import { type Bench, type Benchmark, medians, millisecondsOf, ratio } from './benchmark.ts';

const [, LAUNCHER] = BUILT_COMMAND;
const SETTLE_MS = 5000;
const POLL_MS = 10;

const QUIET_CHROMIUM = ['--disable-gpu', '--disable-quic'];

export interface Workbench {
  sandbox: Sandbox;
  args: (port: number) => string[];
  /** Finds the link in what the server prints. */
  link: RegExp;
  /** Something on the first screen that a user can click. */
  usable: string;
}

/** Runs `benchtop` as a user's shell would, so a launcher on an old Node counts too. */
function userSandbox(bench: Bench): Sandbox {
  const sandbox = bench.sandbox();
  sandbox.command = [SYSTEM_NODE, LAUNCHER];
  return sandbox;
}

export function benchtop(bench: Bench): Workbench {
  return {
    sandbox: userSandbox(bench),
    args: (port) => ['server', '--port', String(port)],
    link: /http:\S+#code=\w+/,
    usable: 'main button:enabled',
  };
}

export function jupyterLab(bench: Bench, program: string): Workbench {
  const sandbox = bench.sandbox();
  sandbox.command = [program];
  const offline = ['--LabApp.news_url=', '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate'];
  return {
    sandbox,
    args: (port) => ['--no-browser', '--allow-root', '--ip=127.0.0.1', `--port=${port}`, ...offline],
    link: /http:\/\/127\.0\.0\.1:\d+\/lab\?token=\w+/,
    usable: '.jp-LauncherCard',
  };
}

export async function launchChromium(bench: Bench): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set BENCHTOP_TEST_CHROMIUM.');
  const browser = await chromium.launch({ executablePath, args: QUIET_CHROMIUM, env: bench.sandbox().env });
  bench.defer(() => browser.close());
  return browser;
}

async function printedLink({ child, output }: Started, pattern: RegExp): Promise<string> {
  while (child.exitCode === null && child.signalCode === null) {
    const link = pattern.exec(output.stdout + output.stderr)?.[0];
    if (link) return link;
    await setTimeout(POLL_MS);
  }
  throw new Error(`the server exited: ${output.stderr}`);
}

/** Starts a workbench and opens it in a page with an empty cache. */
export async function open(browser: Browser, { sandbox, args, link, usable }: Workbench) {
  const page = await browser.newPage();
  const port = await findFreePort();
  const start = performance.now();
  const server = sandbox.start(args(port));
  await page.goto(await printedLink(server, link), { waitUntil: 'commit' });
  await page.waitForFunction((selector) => document.querySelector(selector)?.checkVisibility(), usable);
  return {
    page,
    milliseconds: performance.now() - start,
    pid: Number(server.child.pid),
    async [Symbol.asyncDispose]() {
      await page.close();
      server.child.kill();
      await server.finished;
    },
  };
}

export const startUp: Benchmark = {
  name: 'start-up',
  async run(bench) {
    const browser = await launchChromium(bench);
    const timed = (workbench: Workbench) => async () => {
      await using opened = await open(browser, workbench);
      return opened.milliseconds;
    };
    const peer = findProgram('jupyter-lab', process.env);
    if (!peer) {
      const [value] = await medians(5, timed(benchtop(bench)));
      return [{ what: 'Server to usable page', value, unit: 'ms', detail: 'jupyter-lab is not on PATH' }];
    }
    const [ours, theirs] = await medians(5, timed(benchtop(bench)), timed(jupyterLab(bench, peer)));
    return [ratio('Server to usable page, against JupyterLab', ours, theirs, 1 / 3)];
  },
};

/** The resident megabytes of a process, then of each descendant. */
export function residentMegabytes(root: number): number[] {
  const processes = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const walk = (wanted: number): number[] => [
    ...processes.filter(([pid]) => pid === wanted).map(([, , kibibytes]) => (kibibytes * 1024) / 1e6),
    ...processes.filter(([, parent]) => parent === wanted).flatMap(([pid]) => walk(pid)),
  ];
  return walk(root);
}

export const idleMemory: Benchmark = {
  name: 'memory',
  async run(bench) {
    const browser = await launchChromium(bench);
    const idle = (command: string[]) => {
      const workbench = benchtop(bench);
      workbench.sandbox.command = command;
      return async () => {
        await using opened = await open(browser, workbench);
        await setTimeout(SETTLE_MS);
        return residentMegabytes(opened.pid).reduce((sum, part) => sum + part);
      };
    };
    const [alone, relayed] = await medians(3, idle(BUILT_COMMAND), idle([SYSTEM_NODE, LAUNCHER]));
    return [
      { what: 'Idle host with a page open', value: alone, unit: 'MB', atMost: 150 },
      { what: "Started by the system's Node", value: relayed, unit: 'MB', atMost: 150 },
    ];
  },
};

export const version: Benchmark = {
  name: 'version',
  async run(bench) {
    const { env } = bench.sandbox();
    const node = (args: string[]) => () => millisecondsOf(() => execFileSync(SYSTEM_NODE, args, { env }));
    const [ours, bare] = await medians(21, node([LAUNCHER, 'version']), node(['-e', '0']));
    return [ratio('benchtop version, against node -e 0', ours, bare, 3)];
  },
};
