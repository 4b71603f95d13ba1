import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Reader } from '../main/inspect/reader.ts';
import { updatePolicy } from '../main/provenance/store/policy.ts';
import { answerOf } from '../shared/domain/transcript.ts';
import { workbook } from './support/data-files.ts';
import { Sandbox } from './support/sandbox.ts';
import { sharedWorkbench } from './support/workbench.ts';

const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 40>> stream
BT /F 12 Tf 20 20 Td (Vmax is 212) Tj ET
endstream endobj
trailer <</Root 1 0 R>>`;

const FILES = {
  'rates.csv': 'id;rate\na;0,5\nb;1,5\n',
  'paper.pdf': PDF,
  'plates.xlsx': workbook({
    One: [['a']],
    Two: [
      ['well', 'od'],
      ['A1', 0.5],
    ],
  }),
  'empty.fits': '',
};

test('`inspect` needs neither a host nor a project', async () => {
  const sandbox = new Sandbox();
  sandbox.write(FILES);
  const inspect = (...args: string[]) => sandbox.run(['inspect', ...args]);
  expect((await inspect('rates.csv')).stdout).toMatch(
    /delimiter semicolon, decimal comma.*rate +number +0 +1 /s,
  );
  expect(await sandbox.json(['inspect', 'rates.csv', '--no-header'])).toMatchObject({
    format: 'csv',
    rows: 3,
  });
  expect((await inspect('paper.pdf', '--text')).stdout).toBe('--- 1 ---\nVmax is 212\n');
  expect((await inspect('plates.xlsx', '--text', '--sheet', 'two')).stdout).toBe('well\tod\nA1\t0.5\n');
  expect(await inspect('empty.fits')).toMatchObject({ code: 1, stderr: expect.stringContaining('is empty') });
  expect((await inspect('rates.csv', '--delimiter', 'x')).stderr).toContain('Choose from comma, semicolon');
});

test('a reader that overruns its time is ended', async () => {
  const sandbox = new Sandbox();
  sandbox.write(FILES);
  using reader = new Reader({ file: path.join(sandbox.project, 'paper.pdf'), path: 'paper.pdf' }, 0);
  await expect(reader.run('text', {})).rejects.toMatchObject({ code: 'readerTimedOut' });
  expect(reader.ended).toBe(true);
});

describe("the agent's tools, with the real OpenCode", () => {
  const bench = sharedWorkbench();

  test('read what is in the project, unless it is restricted or secret', async () => {
    const { sandbox, model } = bench;
    sandbox.write({
      ...FILES,
      '.env': 'KEY=1',
      'patients/list.csv': 'name\nA\n',
      '../outside.csv': 'a\n1\n',
    });
    symlinkSync('patients/list.csv', path.join(sandbox.project, 'link.csv'));
    const chat = await bench.chat();
    updatePolicy(sandbox.project, { restricted: ['patients'] });
    const call = async (tool: string, input: { path: string; page?: number }) => {
      const cue = `look at (${input.path})`;
      model.on(cue, { call: [`benchtop_${tool}`, input] }, { say: (result) => result });
      return answerOf(await chat.say(cue, { unattended: true }));
    };
    expect(JSON.parse(await call('file_inspect', { path: 'rates.csv' })).summary[1]).toMatchObject({
      mean: 1,
    });
    expect(await call('file_inspect', { path: './rates.csv', page: 2 })).toContain(
      'Ignored, as file_inspect has no such argument: page. It takes: path, reading.',
    );
    expect(await call('file_text', { path: 'paper.pdf', page: 1 })).toContain('Vmax is 212');
    for (const name of ['.env', 'link.csv', '.benchtop/project.json']) {
      expect(await call('file_inspect', { path: name })).toContain('is restricted or looks like a secret');
    }
    expect(await call('file_inspect', { path: '../outside.csv' })).toContain('outside the project');
  });
});
