import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import pino from 'pino';
import { ledgerFiles } from '../../main/provenance/store/ledger.ts';
import { HostRecorder } from '../../main/runs/host-recorder.ts';
import type { Run } from '../../shared/domain/run.ts';
import type { Sandbox } from '../support/sandbox.ts';

export const ACTOR = { session: 'ses_1', turn: 'turn_1', agent: 'opencode', model: null };

/** Records a command with the built CLI, and returns its run. */
export async function record(sandbox: Sandbox, argv: string[], flags: string[] = []): Promise<Run> {
  const { stdout, stderr } = await sandbox.run(['record', '--json', ...flags, '--', ...argv]);
  const run = stdout.slice(stdout.lastIndexOf('{"id":"run_'));
  if (!run.startsWith('{')) throw new Error(`nothing was recorded: ${stderr}`);
  return JSON.parse(run);
}

export function shell(sandbox: Sandbox, source: string, flags: string[] = []): Promise<Run> {
  return record(sandbox, ['bash', '-c', source], flags);
}

export function paths(edges: { path: string }[] = []): string[] {
  return edges.map((edge) => edge.path).sort();
}

export function codes(problems: { code: string }[]): string[] {
  return problems.map(({ code }) => code);
}

export function read(sandbox: Sandbox, file: string): string {
  return readFileSync(path.join(sandbox.project, file), 'utf8');
}

export function ledgerOf(sandbox: Sandbox): string {
  return ledgerFiles(sandbox.project)[0];
}

/** The bytes of every file below some folders, to search for what must not be there. */
export function everythingIn(...folders: string[]): string {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))
    .join('\n');
}

/** Drives the host's recorder as an agent does: `begin`, the stand-in shell in its own group, `finish`. */
export class AgentShell implements AsyncDisposable {
  readonly recorder: HostRecorder;
  readonly #sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
    const logger = pino({ enabled: false });
    this.recorder = new HostRecorder({
      stateDir: sandbox.stateDir,
      logger,
      knownRoots: () => [],
      onRecorded: () => {},
    });
  }

  [Symbol.asyncDispose]() {
    return this.recorder[Symbol.asyncDispose]();
  }

  async start(command: string) {
    const { project, env } = this.#sandbox;
    const open = await this.recorder.begin({
      root: project,
      cwd: project,
      command,
      environment: env,
      actor: ACTOR,
    });
    const child = spawn(String(this.recorder.shell), ['-c', command], {
      cwd: project,
      env: { ...env, ...open.environment },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    return {
      pid: Number(child.pid),
      finished: once(child, 'close').then(([exitCode]) => open.finish({ exitCode, output })),
    };
  }

  async run(command: string): Promise<Run> {
    return (await this.start(command)).finished;
  }
}
