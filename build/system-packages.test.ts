import { expect, test } from 'vitest';
import { provideSystemPackages } from './system-packages.ts';

function machineWithoutGit({ isRoot = false, isCi = false, aptWorks = true }) {
  const installed = ['make'];
  const said = [];
  const requirement = (name) => ({ packages: [name], isMet: () => installed.includes(name) });
  const mayRun = provideSystemPackages({
    requirements: { git: requirement('git'), make: requirement('make') },
    install: isRoot ? (packages) => aptWorks && installed.push(...packages) : undefined,
    isCi,
    say: (message) => said.push(message),
  });
  return { mayRun, installed, said: said.join('\n') };
}

test('as root, installs only what is missing and says which', () => {
  expect(machineWithoutGit({ isRoot: true, isCi: true })).toEqual({
    mayRun: true,
    installed: ['make', 'git'],
    said: 'installing system packages for the tests: git',
  });
});

test('otherwise names the command and the suites that are skipped', () => {
  const { mayRun, said } = machineWithoutGit({});
  expect(mayRun).toBe(true);
  expect(said).toMatch(/sudo apt-get install .* git\nwithout git, skipping suites in: .*install\.test\.ts/);
});

test('under CI, fails while anything is missing', () => {
  expect(machineWithoutGit({ isCi: true }).mayRun).toBe(false);
  expect(machineWithoutGit({ isCi: true, isRoot: true, aptWorks: false }).mayRun).toBe(false);
});
