// Makes a state folder and a project that every later release must open: `node e2e/promises/freeze.ts NAME [LAUNCHER]`.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { create } from 'tar';
import { useModel } from '../support/model-setup.ts';
import { Sandbox } from '../support/sandbox.ts';
import { bash, ScriptedModel } from '../support/scripted-model.ts';

const [name, launcher] = process.argv.slice(2);

await using cleanUps = new AsyncDisposableStack();
const sandbox = new Sandbox((cleanUp) => cleanUps.defer(cleanUp));
delete sandbox.env.NODE_COMPILE_CACHE;
if (launcher) sandbox.command = [process.execPath, launcher];
const model = cleanUps.use(await ScriptedModel.start());
const server = await sandbox.serve();
await useModel(server.api, model);
const run = (...args: string[]) => sandbox.json(args, { env: { BENCHTOP_PASSWORD: 'frozen-password-1' } });
const has = async (command: string) => (await sandbox.run(['--help'])).stdout.includes(`\n  ${command} `);

sandbox.write({
  'rates.csv': 'rate\n76\n47\n97\n',
  'works.bib': '@article{note, title={A made-up note on rates}, year={2001}}\n',
});
await sandbox.run(['record', '--', 'sh', '-c', 'sort rates.csv > sorted.csv']);
await run('approval', 'set', 'full');
model.on('Count', bash('wc -l < sorted.csv > count.txt'), { say: 'There are four lines.' });
const { session } = await run('ask', 'Count the lines');
await run('literature', 'import', 'works.bib');
await run('memory', 'add', 'Rates are in counts a minute.');
await run('specialist', 'set', 'counter', '--description', 'Counts', '--instructions', 'Count twice.');
await run('account', 'add', 'guest', '--read-only');
await run('screen', 'new', session, '--name', 'Rates');
await run('source', 'off', 'arxiv');

const questions = [
  ['trace', 'count.txt'],
  ['history', 'sorted.csv'],
  ['run', 'ls'],
  ['session', 'show', session],
  ['session', 'find', 'four'],
  ['literature', 'ls'],
  ['memory', 'show'],
  ['specialist', 'show', 'counter'],
  ['account', 'ls'],
  ['screen', 'ls'],
  ['approval', 'show'],
  ['model'],
];
if (await has('study')) {
  await run('study', 'init', '--title', 'Rates', '--question', 'How many rates are there?');
  await run('study', 'claim', 'add', '--text', 'There are three.', '--status', 'hypothesis');
  await run('loop', 'init', '--objective', 'Count them', '--gate', 'count=command:test -s count.txt');
  questions.push(['study', 'claim', 'ls'], ['loop', 'status']);
}
const answers = [];
for (const question of questions) answers.push({ question, answer: await run(...question) });

server.child.kill();
await server.finished;
// An agent's own home is that program's, and the rest is made anew or names where Benchtop is installed.
for (const part of ['agents', 'access.json', 'bin', 'logs', 'running', 'shell']) {
  rmSync(path.join(sandbox.stateDir, part), { recursive: true, force: true });
}
writeFileSync(path.join(sandbox.root, 'answers.json'), JSON.stringify({ root: sandbox.root, answers }));
const file = path.join(import.meta.dirname, 'frozen', `${name}.tgz`);
await create({ file, cwd: sandbox.root, gzip: true, portable: true }, ['answers.json', 'project', 'state']);
