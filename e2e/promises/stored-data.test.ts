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
    const { root, answers } = JSON.parse(read('answers.json'));
    // It was frozen in another folder.
    writeFileSync(
      path.join(sandbox.stateDir, 'projects.json'),
      read('state/projects.json').replaceAll(root, sandbox.root),
    );
    const ask = async (question: string[]) =>
      JSON.parse(JSON.stringify(await sandbox.json(question)).replaceAll(sandbox.root, root));

    await sandbox.serve();
    for (const { question, answer } of answers) {
      await expect.poll(() => ask(question), { message: question.join(' ') }).toMatchObject(answer);
    }
    sandbox.write({ 'rates.csv': 'rate\n76\n' });
    expect((await sandbox.json(['rebuild'])).runs).toHaveLength(2);
    expect(read('project/count.txt').trim()).toBe('2');
    expect(await sandbox.json(['verify'])).toMatchObject({ ok: true });
  },
);
