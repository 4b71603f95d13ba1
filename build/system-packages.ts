import { spawnSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { REQUIREMENTS } from '../e2e/support/requirements.ts';
import { warn } from '../main/cli/output.ts';
import { findProgram } from '../main/platform/processes.ts';
import { ROOT } from './targets.ts';

export interface Machine {
  requirements: Record<string, { packages: string[]; isMet: () => boolean }>;
  /** Undefined where this user cannot install anything. */
  install?: (packages: string[]) => void;
  isCi: boolean;
  say: (message: string) => void;
}

const INSTALL = ['install', '-y', '--no-install-recommends'];

function installWithApt(packages: string[]): void {
  for (const args of [['update'], [...INSTALL, ...packages]]) {
    spawnSync('apt-get', ['-qq', ...args], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
}

export function thisMachine(): Machine {
  const canInstall = process.getuid?.() === 0 && findProgram('apt-get', process.env) !== undefined;
  return {
    requirements: REQUIREMENTS,
    install: canInstall ? installWithApt : undefined,
    isCi: process.env.CI === 'true',
    say: warn,
  };
}

function suitesThatNeed(name: string): string[] {
  const guard = new RegExp(String.raw`\blacks\([^)]*'${name}'`);
  return globSync('{agents,build,e2e,main,preload,renderer,shared}/**/*.test.ts', { cwd: ROOT })
    .filter((file) => guard.test(readFileSync(path.join(ROOT, file), 'utf8')))
    .sort();
}

/** Installs what the tests lack, or says how to. Returns whether the tests may run. */
export function provideSystemPackages({ requirements, install, isCi, say }: Machine): boolean {
  let missing = Object.entries(requirements).filter(([, { isMet }]) => !isMet());
  const packages = (): string[] => missing.flatMap(([, requirement]) => requirement.packages);
  if (missing.length > 0 && install) {
    say(`installing system packages for the tests: ${packages().join(', ')}`);
    install(packages());
    missing = missing.filter(([, { isMet }]) => !isMet());
  }
  if (missing.length === 0) return true;

  say(`system packages are missing. On Debian, run: sudo apt-get ${[...INSTALL, ...packages()].join(' ')}`);
  if (isCi) {
    say('nothing is skipped under CI=true, so the run fails.');
    return false;
  }
  for (const [name] of missing) {
    say(`without ${name}, skipping suites in: ${suitesThatNeed(name).join(', ')}`);
  }
  return true;
}
