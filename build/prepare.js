// Plain JavaScript, because npm may run this on Node 20 before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** @param {string[]} args */
function npm(...args) {
  // An outer `npm install --global` or `npm pack` hands down settings that would misdirect these commands.
  const here = ['--global=false', '--location=project', `--prefix=${process.cwd()}`, '--dry-run=false'];
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath ?? '', ...here, ...args], {
    // `npm pack` prints the tarball's name on stdout, and scripts read it.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync('node_modules/vite')) {
  npm('ci', '--include=dev', '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund');
}
// npm 10 removes this link along with the other platforms' Node packages, and every script needs it.
if (!existsSync('node_modules/.bin/node')) npm('rebuild', '--ignore-scripts');
npm('run', '--silent', 'build', '--', '--outdated');
