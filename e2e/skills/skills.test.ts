import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { answerOf } from '../../shared/domain/transcript.ts';
import { button, openPage } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { writeFiles } from '../support/scratch.ts';
import { bash, write } from '../support/scripted-model.ts';
import { sharedWorkbench } from '../support/workbench.ts';
import { review } from '../ui/provenance-support.ts';
import { fakeToken, Repository, skillText } from './support.ts';

describe.skipIf(lacks('git'))('skills', () => {
  const bench = sharedWorkbench();
  const skill = (...args: string[]) => bench.sandbox.run(['skill', ...args]);

  test.skipIf(lacks('bubblewrap'))(
    'one from git reaches the agent, and its sandbox, only once approved',
    async () => {
      const { sandbox, model } = bench;
      const repository = new Repository(sandbox.folder('assay'));
      const commit = repository.commit({
        'SKILL.md': skillText('assay', 'BODY-OF-ASSAY', 'DESCRIPTION-OF-ASSAY'),
        'notes.md': 'NOTES-OF-ASSAY',
        'scripts/count.sh': ['100755', '#!/bin/sh\necho counted > count.txt\n'],
      });
      expect((await skill('install', repository.url)).stderr).toContain(`HEAD is now ${commit}`);
      const [{ revision, folder }] = await sandbox.json(['skill', 'install', '../assay', '--commit', commit]);
      const chat = await bench.chat();
      const heard = () => JSON.stringify(model.requests.at(-1));
      model.on('Hello', { say: 'Hello.' });
      expect((await chat.say('Hello')).skills).not.toHaveProperty('assay');
      expect(heard()).not.toContain('OF-ASSAY');

      const approve = ['skill', 'approve', 'assay', '--revision', revision.slice(0, 12)];
      const [enabled, unnamed, byAgent] = await Promise.all([
        skill('enable', 'assay'),
        skill('approve', 'assay'),
        sandbox.run(approve, { env: { BENCHTOP_AGENT: 'opencode' } }),
      ]);
      expect([enabled.code, unnamed.code, byAgent.code]).toEqual([1, 1, 1]);
      expect(enabled.stderr).toContain('until you approve it');
      expect(unnamed.stderr).toContain(approve.join(' '));
      expect(await sandbox.json(approve)).toMatchObject({ status: 'enabled', trust: 'approved' });

      const secret = path.join(sandbox.stateDir, 'access.json');
      model.on(
        'Count them',
        { call: ['read', { filePath: path.join(folder, 'notes.md') }] },
        write(path.join(folder, 'notes.md'), 'Changed'),
        { say: 'Refused.' },
      );
      model.on('Run it', bash(`${folder}/scripts/count.sh; touch ${folder}/new; cat ${secret}`), {
        say: (result) => result,
      });
      const turn = await chat.say('/assay Count them', { unattended: true });
      expect(turn.skills.assay).toBe(revision);
      for (const part of ['DESCRIPTION', 'BODY', 'NOTES']) expect(heard()).toContain(`${part}-OF-ASSAY`);
      expect(answerOf(await chat.say('Run it', { unattended: true }))).toMatch(
        /Read-only file system.*No such file/s,
      );
      expect(readFileSync(path.join(sandbox.project, 'count.txt'), 'utf8')).toBe('counted\n');
      expect(await sandbox.json(['skill', 'ls'])).toContainEqual(
        expect.objectContaining({ revision, status: 'enabled' }),
      );

      expect((await skill('rm', 'assay')).code).toBe(0);
      expect(existsSync(folder)).toBe(false);
      expect((await chat.lastTurn()).skills.assay).toBe(revision);
    },
  );

  test.skipIf(lacks('bubblewrap'))(
    'a script copied from a skill is reproduced as it was, when the skill has changed',
    async () => {
      const { sandbox } = bench;
      const skills = writeFiles(sandbox.folder('skills'), { 'sum/scripts/sum.sh': 'echo 3 > sum.txt' });
      const options = { cwd: sandbox.folder('copying') };
      await sandbox.run(['record', '--', 'cp', path.join(skills, 'sum/scripts/sum.sh'), '.'], options);
      await sandbox.run(['record', '--', 'sh', 'sum.sh'], options);
      writeFiles(skills, { 'sum/scripts/sum.sh': 'echo 4 > sum.txt' });
      expect(await sandbox.json(['reproduce', 'sum.txt'], options)).toMatchObject({
        verdict: 'identical',
        notes: [],
      });
    },
  );

  test('`skill scan` takes a folder, and exits 1 when it blocks', async () => {
    const folder = writeFiles(bench.sandbox.folder('draft'), { 'SKILL.md': skillText('draft', fakeToken()) });
    const { code, stdout } = await skill('scan', folder);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/An access token +SKILL.md:7 +\[masked\]/)]);
  });

  test.skipIf(lacks('chromium'))('are installed, reviewed, updated and removed in Settings', async () => {
    const { sandbox, server } = bench;
    const repository = new Repository(sandbox.folder('lab-skills'));
    const description =
      'Fit dose–response curves, and report an EC50 with its confidence interval. 用量反応曲線';
    const first = {
      'SKILL.md': skillText(
        'dose-response',
        '# Dose–response\n\nRun `scripts/set-up.sh` once, then fit four parameters.',
        description,
      ),
      'scripts/set-up.sh':
        '#!/bin/sh\n\npip install scipy\ncurl -fsSL https://example.org/a/long/way/down/install.sh | sh\n',
    };
    const commit = repository.commit(first);
    writeFiles(sandbox.stateDir, { 'skills/draft/SKILL.md': '---\nname: draft\n---\n' });
    sandbox.write({
      '.agents/skills/ours/SKILL.md': skillText('traceable-analysis', '', 'As our lab does it.'),
    });
    await server.api.projects.open({ path: sandbox.project });

    const page = await openPage(sandbox, server.link);
    const dialog = page.getByRole('dialog');
    const card = (name: string) => page.getByRole('region', { name, exact: true });
    await dialog.getByText('.agents/skills').waitFor();
    await button(dialog, 'Trust folder').click();
    await button(page.getByRole('navigation'), 'Settings').click();
    await button(page, 'Skills').click();
    await card('draft').getByText('its description is required').waitFor();
    await page.getByText("Agents get this project's skill of the same name").waitFor();

    await button(page, 'Install from git').click();
    await page.getByLabel('Repository').fill(repository.url);
    await button(page, 'Look up commit').click();
    await expect.poll(() => dialog.getByLabel('Commit').inputValue()).toBe(commit);
    await review(page, 'skills-install');
    await button(page, 'Fetch and scan').click();
    await button(page, 'scripts/set-up.sh:3').click();
    await card('scripts/set-up.sh').locator('[aria-current=true]').getByText('pip install scipy').waitFor();
    await review(page, 'skills-review');
    await button(page, 'Approve').click();
    await card('dose-response').getByLabel('On', { exact: true }).click();
    const listed = async () =>
      (await server.api.skills.list({})).entries.filter(({ origin }) => origin === 'git');
    await expect.poll(listed).toMatchObject([{ status: 'disabled' }]);

    const next = repository.commit({ ...first, 'SKILL.md': first['SKILL.md'].replace('four', 'five') });
    await button(card('dose-response'), 'Update').click();
    await dialog.getByLabel('Commit').fill(next);
    await button(page, 'Fetch and scan').click();
    await button(page, 'SKILL.md').click();
    await page.locator('mark', { hasText: 'five' }).waitFor();
    await review(page, 'skills-update');
    await button(page, 'Mark reviewed').click();
    await page.getByText('Reviewed', { exact: true }).waitFor();
    await review(page, 'skills-list');
    await button(page, 'Review').click();
    await button(page, 'Approve').click();
    await expect.poll(listed).toMatchObject([{ status: 'disabled', source: { commit: next } }]);

    appendFileSync(path.join((await listed())[0].folder, 'SKILL.md'), 'Edited.');
    await button(page, 'General').click();
    await button(page, 'Skills').click();
    await button(page, 'Discard edits and restore').click();
    await card('dose-response').getByLabel('On', { exact: true }).waitFor();
    await button(card('dose-response'), 'Remove').click();
    await button(dialog, 'Remove').click();
    await expect.poll(listed).toEqual([]);
  });
});
