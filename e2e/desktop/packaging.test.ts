import { execFile } from 'node:child_process';
import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Arch } from 'electron-builder';
import { expect, test } from 'vitest';
import { afterPack } from '../../build/desktop/after-pack.ts';
import manifest from '../../package.json' with { type: 'json' };
import { expectOutput, expectPage, openWorkingTerminal } from '../install/main-job.ts';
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
const COMMAND = 'build/desktop/benchtop';
const RECORDING_FPM = `#!/bin/sh
notes="$HOME/$5"
printf '%s\\n' "$@" > "$notes"
while [ "$1" != --after-install ]; do shift; done
cp "$2" "$notes.after-install"
`;

/** Builds the Linux targets around a script that acts as Node when Electron would, and an fpm that only takes notes. */
async function packageApp(sandbox: Sandbox): Promise<string> {
  const standIn = path.dirname(sandbox.folder('electron/resources'));
  const wire = `${FUSE_SENTINEL}\x01\x08${'?'.repeat(FUSES.length)}`;
  const asNode = `[ "$ELECTRON_RUN_AS_NODE" ] && exec "${process.execPath}" "$@"`;
  writeFileSync(path.join(standIn, 'electron'), `#!/bin/sh\n${asNode}\nexit 1\n# ${wire}\n`, { mode: 0o755 });
  writeFileSync(path.join(standIn, 'version'), manifest.devDependencies.electron);
  const fpm = path.join(sandbox.root, 'fpm');
  writeFileSync(fpm, RECORDING_FPM, { mode: 0o755 });
  const builder = path.join(REPOSITORY, 'node_modules/electron-builder/cli.js');
  const output = sandbox.folder('dist');
  const settings = [
    `electronDist=${standIn}`,
    `directories.output=${output}`,
    'extraMetadata.homepage=http://127.0.0.1/',
  ];
  await promisify(execFile)(
    process.execPath,
    [builder, '--publish=never', ...settings.map((setting) => `-c.${setting}`)],
    {
      cwd: REPOSITORY,
      env: { ...sandbox.env, PATH: process.env.PATH, NO_UPDATE_NOTIFIER: '1', CUSTOM_FPM_PATH: fpm },
    },
  );
  return path.join(output, globSync('*-unpacked', { cwd: output })[0]);
}

function expectLinuxPackages({ home }: Sandbox, app: string) {
  const noted = (name: string) => readFileSync(path.join(home, name), 'utf8');
  expect(noted('deb')).toContain('--deb-recommends\nbubblewrap\n');
  expect(noted('rpm')).toMatch(/^--rpm-tag=Recommends: bubblewrap.*strace$/m);
  for (const format of ['deb', 'rpm']) {
    // fpm takes whatever follows the first file for a file.
    expect(noted(format).trim().split(`\n${COMMAND}=/usr/bin/benchtop\n`)[1].split('\n')).toEqual([
      `${app}/=/opt/Benchtop`,
      expect.stringMatching(/icon\.svg=.*\/scalable\/apps\/benchtop-desktop\.svg$/),
      expect.stringMatching(/=\/usr\/share\/applications\/benchtop-desktop\.desktop$/),
    ]);
    expect(noted(`${format}.after-install`)).toContain('/etc/apparmor.d/benchtop-desktop');
    expect(noted(`${format}.after-install`)).not.toContain("'/usr/bin/benchtop'");
  }
  const profile = readFileSync(path.join(app, 'resources/apparmor-profile'), 'utf8');
  expect(profile).toMatch(/"\/opt\/Benchtop\/benchtop-desktop".*\n\s*userns,/);
}

test.runIf(process.platform === 'linux')('the packaged app is whole', { timeout: 600_000 }, async () => {
  const sandbox = new Sandbox();
  const app = await packageApp(sandbox);
  expectLinuxPackages(sandbox, app);
  const unpacked = path.join(app, 'resources/app.asar.unpacked');
  const find = (pattern: string, cwd = unpacked) =>
    globSync(pattern, { cwd, exclude: ['**/__pycache__'] })
      .filter((file) => statSync(path.join(cwd, file)).isFile())
      .sort();

  const wire = readFileSync(path.join(app, 'benchtop-desktop'), 'latin1').split(FUSE_SENTINEL)[1].slice(2);
  const fusesAt = (digit: string) => FUSES.filter((_name, index) => wire[index] === digit);
  expect(fusesAt('1')).toEqual(['runAsNode', 'nodeOptions', 'asarIntegrity', 'onlyFromAsar']);
  expect(fusesAt('0')).toEqual(['cookieEncryption', 'inspect', 'filePrivileges']);

  const archive = readFileSync(path.join(app, 'resources/app.asar'));
  const { files } = JSON.parse(archive.toString('utf8', 16, 16 + archive.readUInt32LE(12)));
  expect(files.out.files.renderer.files).toHaveProperty(['index.html']);
  expect(files.out.files.preload.files).toHaveProperty(['index.cjs']);
  expect(files.build.files.icons.files).toHaveProperty(['icon.png']);
  expect(Object.keys(files.node_modules.files)).not.toContain(`node-linux-${process.arch}`);

  for (const pattern of [
    '{agents,main}/**/resources/**',
    '{examples,skills,vendor/uv}/**',
    'out/{keeper,main,relay,renderer}/**',
  ]) {
    expect(find(pattern)).toEqual(find(pattern, REPOSITORY));
  }

  const programs = find('node_modules/**/bin/{opencode,rg}');
  const natives = find('**/*.node');
  expect(programs).toHaveLength(2);
  const isZeromqs = (file: string) => file.startsWith('node_modules/zeromq/');
  expect(natives.filter((file) => !isZeromqs(file))).toHaveLength(5);
  expect(natives.filter(isZeromqs)).toEqual(
    find(`node_modules/zeromq/build/linux/${process.arch}/**/*.node`, REPOSITORY),
  );
  expect(find('node_modules/zeromq/build/*')).toHaveLength(1);
  for (const file of programs) expect(statSync(path.join(unpacked, file)).mode & 0o111, file).toBe(0o111);
  for (const file of [...programs, ...natives]) {
    const bytes = readFileSync(path.join(unpacked, file));
    expect([bytes.toString('latin1', 1, 4), bytes.readUInt16LE(18)], file).toEqual([
      'ELF',
      ELF_MACHINES[process.arch],
    ]);
  }

  // Only macOS runs node-pty's helper, but the path to it is worked out everywhere.
  const nodePty = (root: string) =>
    readFileSync(path.join(root, 'node_modules/node-pty/lib/unixTerminal.js'), 'utf8');
  expect(nodePty(unpacked)).not.toContain('app.asar.unpacked');
  expect(nodePty(REPOSITORY)).toContain('app.asar.unpacked');

  const command = path.join(sandbox.root, 'benchtop');
  writeFileSync(
    command,
    readFileSync(path.join(REPOSITORY, COMMAND), 'utf8').replaceAll('/opt/Benchtop', app),
    {
      mode: statSync(path.join(REPOSITORY, COMMAND)).mode,
    },
  );
  sandbox.command = [command];
  sandbox.write({ 'note.md': '# A note on $x$' });
  expect(await sandbox.json(['compile', 'note.md'])).toMatchObject({ status: 'ok' });
  const { api, url } = await sandbox.serve();
  await expectPage(url);
  const terminalId = await openWorkingTerminal(api);
  await expectOutput(api, terminalId, 'cat /proc/$PPID/cmdline', `${unpacked}/out/keeper/keeper.mjs`);
});

test('an app for another architecture is refused', () => {
  const context = { electronPlatformName: process.platform, arch: Arch.armv7l };
  expect(() => afterPack(context)).toThrow(`Build it on ${process.platform}-armv7l`);
});

test("node-pty's helpers for macOS are executable", () => {
  const helpers = globSync(path.join(REPOSITORY, 'node_modules/node-pty/prebuilds/darwin-*/spawn-helper'));
  expect(helpers.map((file) => statSync(file).mode & 0o100)).toEqual([0o100, 0o100]);
});
