import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { record, shell } from '../provenance/support.ts';
import { button } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { frontPane, inspect, openProject, review } from './provenance-support.ts';

describe.skipIf(lacks('chromium', 'pandas', 'strace'))('the inspector', () => {
  test('names folders, outside files and packages, and notices a deletion', async () => {
    const sandbox = new Sandbox();
    const calibration = path.join(sandbox.home, 'calibration.txt');
    writeFileSync(calibration, '2');
    sandbox.write({
      'plates/a.csv': '1\n',
      'sum.py': `import glob, numpy
total = sum(numpy.loadtxt(name) for name in glob.glob('plates/*.csv')) * float(open('${calibration}').read())
open('sum.txt', 'w').write(str(total))
`,
    });
    await record(sandbox, ['python3', 'sum.py']);
    const { page } = await openProject(sandbox);
    const inspector = await inspect(page, 'sum.txt');
    await inspector.getByText('files in plates/').waitFor();
    await inspector.getByText(calibration).waitFor();
    await inspector.getByText(/\d+ packages?/).click();
    await inspector.getByText(/^numpy \d/).waitFor();
    sandbox.write({ 'plates/b.csv': '2\n' });
    await inspector.getByText('because of changes to plates').waitFor();
    await review(page, 'folders');
    rmSync(path.join(sandbox.project, 'sum.txt'));
    await inspector.getByText('This file was deleted.').waitFor();
  });

  test('admits what it could not see, once an observer is turned off', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'in.txt': '1\n' });
    const { page, server, sidebar } = await openProject(sandbox);
    await button(sidebar, 'Settings').click();
    await button(page, 'General').click();
    await page.getByLabel('Watch every program with strace').click();
    await expect.poll(async () => (await server.api.settings.get()).observeWithStrace).toBe(false);
    const [started, done] = [path.join(sandbox.home, 'started'), path.join(sandbox.home, 'done')];
    const rival = shell(sandbox, `touch ${started}; until [ -e ${done} ]; do sleep 0.1; done`);
    await expect.poll(() => existsSync(started)).toBe(true);
    await shell(sandbox, 'cp in.txt $(echo tuo | rev).txt');
    writeFileSync(done, '');
    await rival;

    const inspector = await inspect(page, 'out.txt');
    await inspector.getByText('Perhaps made by').waitFor();
    await inspector.getByText('Ambiguous', { exact: true }).waitFor();
    await inspector.getByText('observer is turned off').waitFor();
    await review(page, 'ambiguous');
    await button(inspector, 'Lineage').click();
    await frontPane(page).getByText('another run could have written it').waitFor();
    await review(page, 'ambiguous-lineage');
  });
});
