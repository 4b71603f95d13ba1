import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

const FROZEN = path.join(import.meta.dirname, 'frozen');

test.each(readdirSync(FROZEN))(
  'what is frozen in %s opens, answers as it did, and can be worked on',
  async (name) => {
    const sandbox = new Sandbox();
    await extract({ file: path.join(FROZEN, name), cwd: sandbox.root });
    const read = (file: string) => readFileSync(path.join(sandbox.root, file), 'utf8');
    const moved = (file: string) =>
      read(file).replaceAll(JSON.parse(read('answers.json')).root, sandbox.root);
    writeFileSync(path.join(sandbox.stateDir, 'projects.json'), moved('state/projects.json'));

    await sandbox.serve();
    for (const { question, answer } of JSON.parse(moved('answers.json')).answers) {
      await expect
        .poll(() => sandbox.json(question), { message: question.join(' '), timeout: 10_000 })
        .toMatchObject(answer);
    }
    sandbox.write({ 'rates.csv': 'rate\n76\n' });
    expect((await sandbox.json(['rebuild'])).runs).toHaveLength(2);
    expect(read('project/count.txt').trim()).toBe('2');
    expect(await sandbox.json(['verify'])).toMatchObject({ ok: true });
  },
);
