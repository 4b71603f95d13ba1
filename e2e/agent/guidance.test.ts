import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { answerOf } from '../../shared/domain/transcript.ts';
import { notices } from '../support/conversation.ts';
import type { Step } from '../support/scripted-model.ts';
import { sharedWorkbench } from '../support/workbench.ts';

const echo: Step = { say: (result) => `Saw: ${result}` };
const add = (note: string, layer = 'project'): Step => ({ call: ['benchtop_memory_add', { note, layer }] });

describe('what the user sets up for an agent', () => {
  const bench = sharedWorkbench();
  const run = (...args: string[]) => bench.sandbox.run(args);
  const systemPrompt = () =>
    JSON.stringify(
      bench.model.requests
        .findLast(({ tools }) => tools?.length)
        .messages.filter(({ role }) => role === 'system'),
    );

  test('memory reaches the model, outlasts compaction, and obeys its switches', async () => {
    const {
      sandbox,
      model,
      server: { api },
    } = bench;
    const chat = await bench.chat();
    const { projectId } = chat;
    expect((await run('memory', 'add', '--global', 'I work in R.')).code).toBe(0);
    model.on('keep this', add('Plate 3 was\n contaminated.'), add('Plate 3 was contaminated.'), echo);
    const turn = await chat.say('keep this');
    expect(answerOf(turn)).toContain('alreadyKnown');
    expect(turn.items.filter(({ type }) => type === 'memory')).toMatchObject([
      { layer: 'project', note: 'Plate 3 was contaminated.' },
    ]);
    expect(readFileSync(path.join(sandbox.project, '.benchtop/memory.md'), 'utf8')).toBe(
      '- Plate 3 was contaminated.\n',
    );

    const compacted = await chat.say('/compact');
    expect(compacted.items).toContainEqual(
      expect.objectContaining({ type: 'compaction', state: 'completed' }),
    );
    await chat.say('and now?');
    expect(systemPrompt()).toMatch(/I work in R\..*Plate 3 was contaminated/);

    await run('memory', 'off', '--global');
    await api.memory.remove({ projectId, note: 'Plate 3 was contaminated.' });
    model.on('everywhere', add('I like Julia.', 'global'), echo);
    expect(answerOf(await chat.say('everywhere'))).toContain('global memory is switched off');
    expect(systemPrompt()).not.toMatch(/I work in R|Plate 3/);
    expect(answerOf(await chat.say('everywhere', { unattended: true }))).toContain(
      'An unattended turn cannot',
    );

    await expect(api.memory.save({ text: 'Mine', base: '' })).rejects.toThrow('has changed since');
    expect((await run('memory', '--global')).stdout).toBe('- I work in R.\n');
  });

  test("a project's memory that links to a file outside is left out, and the chat goes on", async () => {
    const root = bench.sandbox.folder('cloned');
    const chat = await bench.chat(root);
    writeFileSync(path.join(bench.sandbox.home, 'private.txt'), 'not for the model');
    symlinkSync(path.join(bench.sandbox.home, 'private.txt'), path.join(root, '.benchtop/memory.md'));
    const turn = await chat.say('hello');
    expect([turn.outcome, notices(turn)]).toEqual(['done', ['memoryLeftOut']]);
    expect(systemPrompt()).not.toContain('not for the model');
  });

  test('a Specialist has its instructions, model and limits, and a broken one stops only its own chats', async () => {
    const { sandbox, model } = bench;
    const folder = path.join(sandbox.stateDir, 'specialists');
    const file = path.join(folder, 'Kinetics.md');
    mkdirSync(folder);
    const fields = '\uFEFF---\r\nname: Kinetics\r\ndescription: Fits rate laws\r\nmodel: lab/m2\r\n';
    writeFileSync(file, `${fields}skills: []\r\n---\r\nAlways bound Km above zero.`);

    const { session: sessionId } = await sandbox.json(['ask', '--agent', 'kinetics', 'fit it']);
    expect(systemPrompt()).toContain('Always bound Km above zero.');
    expect(JSON.stringify(model.requests.at(-1))).not.toContain('traceable-analysis');
    expect(model.requests.at(-1).model).toBe('m2');
    const send = (text: string) => run('session', 'send', sessionId, text, '--wait');
    expect((await send('/traceable-analysis now')).stderr).toContain('does not have the skill');

    await run('specialist', 'set', 'kinetics', '--instructions', 'Report the Hill slope.', '--skills', 'all');
    await send('again');
    expect(systemPrompt()).toMatch(/Report the Hill slope.*traceable-analysis/);
    const { turns } = await sandbox.json(['session', 'show', sessionId]);
    expect(turns.map(({ specialist, skills }) => [specialist, Object.keys(skills)])).toEqual([
      ['kinetics', []],
      ['kinetics', expect.arrayContaining(['research-pipeline', 'traceable-analysis'])],
    ]);

    for (const [content, cause] of [
      [`${fields}skill: none\n---\n`, 'Unrecognized key: "skill"'],
      [`${fields}agent: [\n---\n`, /not valid YAML.*line 5/],
      ['Just words', 'two lines of ---'],
      [`${fields}version: 2\n---\n`, 'newer'],
    ] as const) {
      writeFileSync(file, content);
      expect((await send('again')).stderr).toMatch(cause);
    }
    const listed = await sandbox.json(['specialist', 'ls']);
    expect(listed.map(({ id, problem }) => [id, problem !== null])).toEqual([
      ['kinetics', true],
      ['literature', false],
      ['reviewer', false],
      ['statistics', false],
    ]);
    rmSync(file);
    expect((await send('again')).stderr).toContain('There is no Specialist "kinetics"');
    expect((await (await bench.chat()).say('hello')).outcome).toBe('done');
    expect(systemPrompt()).not.toContain('Your role');
  });
});
