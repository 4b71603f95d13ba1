import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { button, openPage, pane, screenshot } from '../support/browser.ts';
import { PASSPHRASE } from '../support/cluster.ts';
import { Lab } from '../support/lab.ts';
import { lacks } from '../support/requirements.ts';
import { violations, WCAG } from '../tour/faults.ts';

describe.skipIf(lacks('ssh', 'slurm', 'chromium'))('Machines and jobs, on Slurm', () => {
  const lab = new Lab('slurm');

  test('a cluster is added with a passphrase, and a sweep is approved, followed and retried', async () => {
    const { api, cluster, sandbox, server } = lab;
    await api.machines.remove({ name: 'lab' });
    const project = await lab.project({
      'train.sh': `echo "Reading $(wc -l < patients/visits.csv) visits"
        [ "$1 $2" = "0.1 3" ] && mkdir ~/failed-once 2>/dev/null && { echo 'The loss diverged.'; exit 9; }
        echo model > "model-$1-$2.txt"; echo "loss=$1$2 accuracy=0.9$2"`,
      'patients/visits.csv': 'a\nb\n',
      '.benchtop/storage.json': '{"version":1,"restricted":["patients"]}',
    });
    const page = await openPage(sandbox, server.link);
    await button(page, 'Machines and jobs').click();
    const view = pane(page, 'Machines and jobs');
    await button(view, 'Add a machine').waitFor();
    await screenshot(page, 'compute-empty');
    await button(view, 'Add a machine').click();
    await page.getByText('More', { exact: true }).click();
    await page.getByLabel('SSH configuration').fill(cluster.sshConfig);
    await button(page, 'locked').click();
    await page.getByLabel('Name', { exact: true }).fill('hpc');
    await screenshot(page, 'compute-add');
    await button(page, 'Connect').click();
    await page.getByLabel('Password or code').fill(PASSPHRASE);
    await screenshot(page, 'compute-sign-in');
    await page.evaluate(axe.source);
    await expect.poll(() => page.evaluate(violations, WCAG)).toEqual([]);
    await button(page, 'Sign in').click();
    await view.getByText('urgent').waitFor();
    await api.machines.add({
      host: 'locked',
      name: 'hpc',
      sshConfig: cluster.sshConfig,
      intervalSeconds: 0.3,
    });

    await button(view, 'New job').click();
    await view.getByLabel('Command', { exact: true }).fill('bash train.sh {rate} {seed}');
    await view.getByLabel('For a sweep').fill('rate = 0.1, 0.01\nseed = 1, 2, 3, 4');
    await view.getByLabel('US$ an hour').fill('0.5');
    await view.getByLabel('Time limit').fill('1:30');
    await button(view, 'See the plan').click();
    await view.getByText('is not a clear time limit').waitFor();
    await view.getByLabel('Time limit').fill('30m');
    await screenshot(page, 'compute-form');
    await button(view, 'See the plan').click();
    const approve = async () => {
      expect(await button(page, 'Approve and run').isDisabled()).toBe(true);
      await page.getByLabel('Let the restricted data leave').check();
      await button(page, 'Approve and run').click();
    };
    await page.getByText('$2.00, at the stated $0.50 an hour').waitFor();
    await screenshot(page, 'compute-plan');
    await approve();

    const retry = button(view, 'Retry the arm that did not complete');
    await retry.waitFor();
    await view.getByText('The loss diverged.').waitFor();
    await button(view, 'loss').click();
    expect(await view.getByRole('row').nth(1).innerText()).toMatch(
      /Arm 4\s+0\.01\s+1\s+Completed\s+0\.011\s+0\.91/,
    );
    await screenshot(page, 'compute-sweep');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 390, height: 844 });
    await screenshot(page, 'compute-sweep-phone');
    await page.setViewportSize({ width: 1440, height: 900 });
    await retry.click();
    await approve();
    await view.getByText('Completed (8)').waitFor();
    expect(project.read('model-0.1-3.txt')).toBe('model\n');

    const late = await project.submit('echo begun; sleep 300', { machine: 'hpc' });
    await project.logShows(late, 'begun');
    await button(view, 'Machines and jobs').click();
    await view.getByText('Running', { exact: true }).waitFor();
    await screenshot(page, 'compute-list');
    // Slurm looks for jobs past their limit twice a minute.
    await cluster.run(
      'scontrol',
      'update',
      `JobId=${(await project.get(late)).arms[0].schedulerId}`,
      'EndTime=now+1',
    );
    expect((await project.ended(late)).arms[0]).toMatchObject({
      state: 'timeout',
      schedulerState: 'TIMEOUT',
      reason: expect.stringContaining('DUE TO TIME LIMIT'),
    });
    await view.getByText('Timed out').click();
    await button(view, 'Open its record').click();
    await page.getByText('Ran on').waitFor();
    await screenshot(page, 'compute-run');
  }, 240_000);
});
