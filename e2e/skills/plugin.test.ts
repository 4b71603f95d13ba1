import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportPlugin } from '../../main/skills/plugin.ts';
import { cachedFolder } from '../support/agent-programs.ts';
import { configurationFor, equipAgents } from '../support/agents.ts';
import { Sandbox } from '../support/sandbox.ts';
import { bash, ScriptedModel } from '../support/scripted-model.ts';
import { BUNDLED } from './bundled.ts';

const cleanUps = new AsyncDisposableStack();
const sandbox = new Sandbox((cleanUp) => cleanUps.defer(cleanUp));
const folder = path.join(sandbox.root, 'my plugin');
let model: ScriptedModel;
let plugin;

const AGENTS = {
  claude: {
    program: 'node_modules/@anthropic-ai/claude-agent-sdk-*/claude',
    flags: [
      '--permission-mode',
      'default',
      '--allowedTools',
      'Bash,mcp__plugin_benchtop_benchtop',
      '--print',
    ],
  },
  codex: {
    program: 'node_modules/@openai/codex-*/vendor/*/bin/codex',
    flags: ['exec', '--skip-git-repo-check', '--sandbox', 'danger-full-access'],
  },
};

beforeAll(async () => {
  model = cleanUps.use(await ScriptedModel.start());
  equipAgents(sandbox, model, []);
  const configuration = configurationFor(model)['.codex/config.toml'].replace(
    'plugins = false',
    'remote_plugin = false',
  );
  writeFileSync(path.join(sandbox.home, '.codex/config.toml'), configuration);
  sandbox.env.ENABLE_TOOL_SEARCH = 'false';
  sandbox.write({ 'raw.txt': 'b\na\n' });
  plugin = await sandbox.json(['plugin', 'export', '--output', folder]);
  await sandbox.json(['study', 'init', '--title', 'Sorting', '--question', 'In which order?']);
  await sandbox.serve();
});
afterAll(() => cleanUps.disposeAsync());

test.for(Object.entries(AGENTS))(
  '%s installs it, sees the skills, records a command and calls the tools',
  async ([id, { program, flags }]) => {
    const [file] = globSync(program, { cwd: cachedFolder(id) });
    const run = async (line: string[]) => {
      sandbox.command = line;
      const outcome = await sandbox.run([]);
      expect(outcome).toMatchObject({ code: 0 });
      return outcome.stdout;
    };
    const agent = path.join(cachedFolder(id), file);
    await run(['/bin/sh', '-ec', `${id}() { "$0" "$@"; }\n${plugin.install[id].join('\n')}`, agent]);

    const skill = readFileSync(path.join(folder, 'plugins/benchtop/skills/genomics/SKILL.md'), 'utf8');
    const [, benchtop] = /`benchtop` is `(.*)`/.exec(skill);
    model.on(
      `Sort it, ${id}`,
      bash(`${benchtop} record -- sort raw.txt -o ${id}.txt`),
      { call: ['benchtop_study_status', {}] },
      { call: ['benchtop_run_trace', { path: `${id}.txt` }] },
      { say: (result) => result },
    );
    expect(await run([agent, ...flags, `Sort it, ${id}`])).toContain(`sort raw.txt -o ${id}.txt`);
    expect(model.heard.at(-1).results[1]).toContain('In which order?');
    const sent = JSON.stringify(model.requests.at(-1));
    expect(BUNDLED.filter(({ name }) => !sent.includes(`benchtop:${name}`))).toEqual([]);
  },
);

test('it replaces an earlier export and nothing else, with a new version where it differs', () => {
  const again = (stateDir: string) =>
    exportPlugin(folder, { stateDir, workspace: sandbox.workspace }).version;
  mkdirSync(path.join(folder, 'plugins/benchtop/skills/dropped'));
  writeFileSync(path.join(folder, 'notes.txt'), 'mine');
  expect(again(sandbox.stateDir)).toBe(plugin.version);
  expect(again('/elsewhere')).not.toBe(plugin.version);
  expect(globSync(['notes.txt', '**/dropped'], { cwd: folder })).toEqual(['notes.txt']);
  expect(() => exportPlugin(sandbox.project, sandbox)).toThrow('is not empty');
});
