import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import type { ProgramContext, Variables } from '../launch.ts';
import { replaceFileSync } from './replace-file.ts';
import { OpenCodeServer } from './server.ts';

const LOOPBACK = '127.0.0.1';
const DAY_MS = 24 * 60 * 60 * 1000;

export interface Program {
  command: string;
  /** Put its HTTP server on our port. It always starts one, by default on a known port and with no password. */
  serverArgs: string[];
  environment: Variables;
  server: OpenCodeServer;
}

/** The pinned OpenCode, cut off from the user's own configuration and from every service that it calls unasked. */
export function prepareProgram(context: ProgramContext, config: object): Program {
  const { home, port, environment } = context;
  const password = randomBytes(24).toString('hex');
  const noProxy = [environment.NO_PROXY ?? environment.no_proxy, LOOPBACK, 'localhost']
    .filter(Boolean)
    .join(',');
  prepareConfigFolder(context);
  return {
    command: context.resourcePath(findBinary()),
    serverArgs: ['--hostname', LOOPBACK, '--port', String(port)],
    server: new OpenCodeServer(`http://${LOOPBACK}:${port}`, password),
    environment: {
      ...Object.fromEntries(
        Object.entries(environment).filter(([name]) => !/^OPENCODE_(?!API_KEY$)/.test(name)),
      ),
      XDG_CONFIG_HOME: path.join(home, 'config'),
      XDG_DATA_HOME: dataHome(home),
      XDG_CACHE_HOME: path.join(home, 'cache'),
      XDG_STATE_HOME: path.join(home, 'state'),
      // The only way to keep it out of ~/.opencode.
      OPENCODE_TEST_HOME: home,
      OPENCODE_SERVER_PASSWORD: password,
      OPENCODE_CONFIG_CONTENT: serialise(config),
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      OPENCODE_DISABLE_CLAUDE_CODE: '1',
      OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      // Its default kills a command after two minutes, and analyses take longer.
      OPENCODE_EXPERIMENTAL_BASH_DEFAULT_TIMEOUT_MS: String(DAY_MS),
      // A trusted folder's plugins are installed with npm first. Offline, its retries would stall the session.
      npm_config_fetch_retries: '0',
      NO_PROXY: noProxy,
      no_proxy: noProxy,
    },
  };
}

export function dataHome(home: string): string {
  return path.join(home, 'data');
}

/** Its install script only copies the binary out of a platform package, so we run it from there. */
export function findBinary(): string {
  const system = process.platform === 'win32' ? 'windows' : process.platform;
  // The baseline build also runs on processors without AVX2, which older lab servers have.
  const name = `opencode-${system}-${process.arch === 'x64' ? 'x64-baseline' : process.arch}`;
  try {
    const fromOpenCode = createRequire(createRequire(import.meta.url).resolve('opencode-ai/package.json'));
    const folder = path.dirname(fromOpenCode.resolve(`${name}/package.json`));
    return path.join(folder, 'bin', system === 'windows' ? 'opencode.exe' : 'opencode');
  } catch {
    throw new Problem('agentNotInstalled', { agent: 'OpenCode', detail: `the package ${name} is missing` });
  }
}

/** OpenCode expands `{env:…}` and `{file:…}` in the raw text, which a user's names and paths must not trigger. */
function serialise(config: object): string {
  return JSON.stringify(config).replaceAll(/\{(?=env:|file:)/g, String.raw`\u007b`);
}

/** Written atomically, because another process of OpenCode may be reading them. */
function prepareConfigFolder({ home, resourcePath }: ProgramContext): void {
  const folder = path.join(home, 'config', 'opencode');
  for (const name of ['node_modules', 'plugins']) mkdirSync(path.join(folder, name), { recursive: true });
  const guard = readFileSync(resourcePath('agents/opencode/resources/trust-guard.ts'));
  replaceFileSync(path.join(folder, 'plugins', 'trust-guard.ts'), guard);
  // With any plugin configured, OpenCode fetches its plugin kit from npm unless a lockfile lists it. Ours need none.
  const lockfile = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
  replaceFileSync(path.join(folder, 'package-lock.json'), JSON.stringify(lockfile));
}
