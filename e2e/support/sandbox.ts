import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { connectIfRunning } from '../../main/cli/host-connection.ts';
import { isClaimed } from '../../main/host/presence.ts';
import { connect } from '../../main/gateway/client.ts';
import { isWindows } from '../../main/platform/paths.ts';
import type { Api } from '../../shared/api/contract.ts';
import { endKeeper } from './keeper.ts';
import { type Files, writeFiles } from './scratch.ts';
import { until } from './until.ts';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
export const BUILT_COMMAND = [process.execPath, path.join(REPOSITORY, 'out/benchtop.cjs')];

// The system's own folders, where the distribution's Python and its packages are.
const SYSTEM_PATH = isWindows ? (process.env.PATH ?? '') : '/usr/bin:/bin:/usr/sbin:/sbin';

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
}

export interface Started {
  child: ChildProcess;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  finished: Promise<Outcome>;
}

export interface Server extends Started {
  url: string;
  token: string;
  /** Signs a browser in, once. */
  link: string;
  api: Api;
}

/** A temporary home with an explicit environment, in which the built `benchtop` runs. Nothing outlives the test. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(path.join(tmpdir(), 'benchtop-test-')));
  readonly home = this.folder('home');
  readonly project = this.folder('project');
  readonly stateDir = path.join(this.root, 'state');
  readonly workspace = path.join(this.root, 'workspace');
  readonly env: Record<string, string> = {
    PATH: SYSTEM_PATH,
    HOME: this.home,
    USERPROFILE: this.home,
    TMPDIR: this.folder('tmp'),
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    BENCHTOP_STATE_DIR: this.stateDir,
    BENCHTOP_WORKSPACE: this.workspace,
    // Or each test would compile the same bundles anew.
    NODE_COMPILE_CACHE: path.join(REPOSITORY, '.cache/compiled'),
  };
  /** How `benchtop` is started. A test of an installed package replaces it. */
  command = BUILT_COMMAND;
  readonly #started: Started[] = [];

  constructor(whenDone: (cleanUp: () => Promise<void>) => void = onTestFinished) {
    whenDone(() => this.#cleanUp());
  }

  folder(name: string): string {
    const folder = path.join(this.root, name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** Writes files into the project. */
  write(files: Files): void {
    writeFiles(this.project, files);
  }

  start(args: string[], { cwd = this.project, env }: RunOptions = {}): Started {
    const [program = '', ...prefix] = this.command;
    const child = spawn(program, [...prefix, ...args], {
      cwd,
      env: { ...this.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    const finished = once(child, 'close').then(([code]) => ({ code, ...output }));
    const started = { child, output, finished };
    this.#started.push(started);
    return started;
  }

  run(args: string[], options?: RunOptions): Promise<Outcome> {
    return this.start(args, options).finished;
  }

  /** Runs a command that must succeed, and parses what it prints. */
  async json(args: string[], options?: RunOptions) {
    const { code, stdout, stderr } = await this.run(['--json', ...args], options);
    if (code !== 0) throw new Error(`benchtop ${args.join(' ')} exited with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** Starts `benchtop server`, on any free port unless one is given, and connects to it. */
  async serve({
    port = 0,
    args = [],
    ...options
  }: RunOptions & { port?: number; args?: string[] } = {}): Promise<Server> {
    const started = this.start(['server', '--json', '--port', String(port), ...args], options);
    await new Promise((resolve, reject) => {
      started.child.stdout?.on('data', () => started.output.stdout.endsWith('}\n') && resolve(undefined));
      void started.finished.then(({ stderr }) => reject(new Error(`the server exited: ${stderr}`)));
    });
    const { url, token, link } = JSON.parse(started.output.stdout);
    const { api } = await connect({ url, token });
    return { ...started, url, token, link, api };
  }

  /** One that a command started on demand. */
  async #stopBackgroundHost(): Promise<void> {
    using connection = await connectIfRunning(this.stateDir);
    const about = await connection?.api.system.about();
    if (about?.onDemand) process.kill(about.pid);
    else if (about) return;
    await until(() => !isClaimed(this.stateDir));
  }

  async #cleanUp(): Promise<void> {
    for (const { child } of this.#started) child.kill();
    await Promise.all(this.#started.map(({ finished }) => finished));
    await this.#stopBackgroundHost();
    await endKeeper(this.env.BENCHTOP_STATE_DIR);
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}
