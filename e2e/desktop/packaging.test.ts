import { execFile } from 'node:child_process';
import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { REPOSITORY, Sandbox } from '../support/sandbox.ts';

/** In Electron's binary this is followed by a version byte, a count, and a digit for each fuse. */
const FUSE_SENTINEL = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX';
const FUSES = [
  'runAsNode',
  'cookieEncryption',
  'nodeOptions',
  'inspect',
  'asarIntegrity',
  'onlyFromAsar',
  'ownSnapshot',
  'filePrivileges',
];
const ELF_MACHINES = { x64: 0x3e, arm64: 0xb7 };

async function packageApp(sandbox: Sandbox): Promise<string> {
  const standIn = path.dirname(sandbox.folder('electron/resources'));
  const wire = `${FUSE_SENTINEL}\x01\x08${'?'.repeat(FUSES.length)}`;
  writeFileSync(path.join(standIn, 'electron'), `#!/bin/sh\n# ${wire}\n`, { mode: 0o755 });
  writeFileSync(path.join(standIn, 'version'), manifest.devDependencies.electron);
  const builder = path.join(REPOSITORY, 'node_modules/electron-builder/cli.js');
  const output = sandbox.folder('dist');
  await promisify(execFile)(
    process.execPath,
    [builder, '--dir', '--publish=never', `-c.electronDist=${standIn}`, `-c.directories.output=${output}`],
    { cwd: REPOSITORY, env: { ...sandbox.env, PATH: process.env.PATH, NO_UPDATE_NOTIFIER: '1' } },
  );
  return path.join(output, globSync('*-unpacked', { cwd: output })[0]);
}

test.runIf(process.platform === 'linux')('the packaged app is whole', { timeout: 600_000 }, async () => {
  const sandbox = new Sandbox();
  const app = await packageApp(sandbox);
  const unpacked = path.join(app, 'resources/app.asar.unpacked');
  const find = (pattern: string, cwd = unpacked) =>
    globSync(pattern, { cwd, exclude: ['**/__pycache__'] })
      .filter((file) => statSync(path.join(cwd, file)).isFile())
      .sort();

  const wire = readFileSync(path.join(app, 'benchtop'), 'latin1').split(FUSE_SENTINEL)[1].slice(2);
  const fusesAt = (digit: string) => FUSES.filter((_name, index) => wire[index] === digit);
  expect(fusesAt('1')).toEqual(['runAsNode', 'nodeOptions', 'asarIntegrity', 'onlyFromAsar']);
  expect(fusesAt('0')).toEqual(['cookieEncryption', 'inspect', 'filePrivileges']);

  const archive = readFileSync(path.join(app, 'resources/app.asar'));
  const { files } = JSON.parse(archive.toString('utf8', 16, 16 + archive.readUInt32LE(12)));
  expect(files.out.files.renderer.files).toHaveProperty(['index.html']);
  expect(files.out.files.preload.files).toHaveProperty(['index.cjs']);
  expect(files.build.files.icons.files).toHaveProperty(['icon.png']);
  expect(Object.keys(files.node_modules.files)).not.toContain(`node-linux-${process.arch}`);

  for (const pattern of ['{agents,main}/**/resources/**', '{examples,skills}/**', 'out/main/*']) {
    expect(find(pattern)).toEqual(find(pattern, REPOSITORY));
  }

  const programs = find('node_modules/**/bin/{opencode,rg}');
  const natives = find('**/*.node');
  expect(programs).toHaveLength(2);
  expect(natives).toHaveLength(3);
  for (const file of programs) expect(statSync(path.join(unpacked, file)).mode & 0o111, file).toBe(0o111);
  for (const file of [...programs, ...natives]) {
    const bytes = readFileSync(path.join(unpacked, file));
    expect([bytes.toString('latin1', 1, 4), bytes.readUInt16LE(18)], file).toEqual([
      'ELF',
      ELF_MACHINES[process.arch],
    ]);
  }

  sandbox.command = [process.execPath, path.join(unpacked, 'out/main/cli.js')];
  const { api } = await sandbox.serve();
  expect(await api.system.about()).toMatchObject({ version: manifest.version });
});

test("node-pty's helpers for macOS are executable", () => {
  const helpers = globSync(path.join(REPOSITORY, 'node_modules/node-pty/prebuilds/darwin-*/spawn-helper'));
  expect(helpers.map((file) => statSync(file).mode & 0o100)).toEqual([0o100, 0o100]);
});
