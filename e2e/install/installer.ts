import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { REPOSITORY, type Sandbox } from '../support/sandbox.ts';
import { SYSTEM_NODE } from '../support/system-node.ts';

/** How npm reaches its registry here. The cache is shared only to save the downloads. */
const NPM_SETTINGS = ['registry', 'cafile', 'proxy', 'https-proxy', 'noproxy', 'cache'];
const NETWORK_VARIABLES = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY)$/i;

const execute = promisify(execFile);

async function registryAccess(): Promise<Record<string, string>> {
  const { stdout } = await execute('npm', ['config', 'list', '--json'], { cwd: REPOSITORY });
  const settings = JSON.parse(stdout);
  return Object.fromEntries([
    ...Object.entries(process.env).filter(([name]) => NETWORK_VARIABLES.test(name)),
    ...NPM_SETTINGS.filter((name) => String(settings[name] ?? '')).map((name) => [
      `npm_config_${name.replace('-', '_')}`,
      String(settings[name]),
    ]),
  ]);
}

/** Runs programs as a user would who has the system's Node and npm, and a home of their own. */
export async function userShell(sandbox: Sandbox) {
  sandbox.env.PATH += path.delimiter + path.dirname(SYSTEM_NODE);
  const env = {
    ...sandbox.env,
    ...(await registryAccess()),
    npm_config_prefix: sandbox.folder('prefix'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
  };
  return async (cwd: string, program: string, ...args: string[]) =>
    (await execute(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout.trim();
}

/** The sources as they are now, committed or not. Packing a copy leaves `out/` to the other suites. */
export async function copySources(sandbox: Sandbox): Promise<string> {
  const copy = sandbox.folder('sources');
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const { stdout } = await execute('git', listing, { cwd: REPOSITORY });
  for (const name of stdout.split('\0').filter(Boolean)) {
    const file = path.join(REPOSITORY, name);
    if (existsSync(file)) cpSync(file, path.join(copy, name));
  }
  return copy;
}
