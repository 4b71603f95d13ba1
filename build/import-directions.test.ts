import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from './targets.ts';

const IMPORTABLE = ['shared', 'main', 'agents', 'renderer', 'preload', 'electron', 'node:fs'];

const ALLOWED = {
  shared: ['shared'],
  renderer: ['shared', 'renderer'],
  preload: ['shared', 'preload', 'electron'],
  agents: ['shared', 'agents', 'node:fs'],
  main: ['shared', 'main', 'agents', 'node:fs'],
  'main/desktop': ['shared', 'main', 'agents', 'electron', 'node:fs'],
};

test('the linter refuses every import that points the wrong way, and no other', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(path.join(ROOT, '.oxlintrc.json'), path.join(folder, '.oxlintrc.json'));

  const wrong = [];
  for (const [layer, allowed] of Object.entries(ALLOWED)) {
    mkdirSync(path.join(folder, layer, 'deep'), { recursive: true });
    for (const target of IMPORTABLE) {
      const file = `${layer}/deep/${target.replace(':', '-')}.ts`;
      const isPackage = target === 'electron' || target === 'node:fs';
      const specifier = isPackage ? target : `${path.posix.relative(`${layer}/deep`, '.')}/${target}/x.ts`;
      writeFileSync(path.join(folder, file), `import { x } from '${specifier}';\nexport const y = x + 1;\n`);
      if (!allowed.includes(target)) wrong.push(file);
    }
  }

  const linter = path.join(ROOT, 'node_modules/oxlint/bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [linter, '--format=json'], { cwd: folder, env: {} });
  const refused = JSON.parse(stdout.toString()).diagnostics.map(({ filename }) => filename);
  expect(new Set(refused)).toEqual(new Set(wrong));
});
