import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { isClaimed } from '../../main/host/presence.ts';
import { isWindows } from '../../main/platform/paths.ts';
import { startModel } from '../support/model-setup.ts';
import { PENGUINS } from '../support/penguins.ts';
import { lacks } from '../support/requirements.ts';
import { REPOSITORY, Sandbox } from '../support/sandbox.ts';
import { SCRIPTED_KEY } from '../support/scripted-model.ts';
import { copySources, userShell } from './installer.ts';

async function doTheMainJob(sandbox: Sandbox) {
  const model = (await startModel()).on(PENGUINS.question, ...PENGUINS.steps);
  sandbox.write(PENGUINS.files);
  const endpoint = ['--base-url', model.baseUrl, '--key', SCRIPTED_KEY, '--models', 'm1'];
  await sandbox.json(['auth', 'set', 'lab', ...endpoint]);

  const answer = await sandbox.json(['ask', PENGUINS.question, '--model', 'lab/m1', '--unattended']);
  expect(answer.text).toContain(PENGUINS.fit.slope.toFixed(2));
  const fit = JSON.parse(readFileSync(path.join(sandbox.project, 'fit.json'), 'utf8'));
  expect(fit.slope).toBeCloseTo(PENGUINS.fit.slope, 6);
  const { run, inputs } = await sandbox.json(['trace', 'fit.png']);
  expect(run).toMatchObject({ command: PENGUINS.command, session: answer.session });
  expect(inputs.map((input) => input.path).sort()).toEqual(PENGUINS.inputs);
  await expect.poll(() => isClaimed(sandbox.stateDir)).toBe(false);

  const { url } = await sandbox.serve();
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
}

describe.skipIf(isWindows || lacks('git', 'pandas'))('outside the checkout', { timeout: 900_000 }, () => {
  test('the packed tarball installs globally and does the main job', async () => {
    const sandbox = new Sandbox();
    const run = await userShell(sandbox);
    const sources = await copySources(sandbox);
    // With these, packing has nothing to install or build.
    symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(sources, 'node_modules'));
    cpSync(path.join(REPOSITORY, 'out'), path.join(sources, 'out'), { recursive: true });
    const tarball = await run(sources, 'npm', 'pack', '--silent', '--pack-destination', sandbox.home);
    rmSync(sources, { recursive: true });

    await run(sandbox.home, 'npm', 'install', '--global', `./${tarball}`);
    sandbox.command = [path.join(sandbox.root, 'prefix/bin/benchtop')];
    await doTheMainJob(sandbox);
  });

  test('a git URL installs into a project and does the main job', async () => {
    const sandbox = new Sandbox();
    const run = await userShell(sandbox);
    const sources = await copySources(sandbox);
    await run(sources, 'git', 'init');
    await run(sources, 'git', 'add', '.');
    await run(sources, 'git', '-c', 'user.name=Test', '-c', 'user.email=', 'commit', '-m', 'Sources');

    const tools = sandbox.folder('tools');
    writeFileSync(path.join(tools, 'package.json'), '{}');
    await run(tools, 'npm', 'install', `git+${pathToFileURL(sources).href}`);
    rmSync(sources, { recursive: true });
    sandbox.command = [path.join(tools, 'node_modules/.bin/benchtop')];
    await doTheMainJob(sandbox);
  });
});
