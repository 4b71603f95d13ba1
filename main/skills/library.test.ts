import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { skillText } from '../../e2e/skills/support.ts';
import { scratchFolder, writeFiles } from '../../e2e/support/scratch.ts';
import { findAgentConfiguration } from '../agents/homes.ts';
import { enabledSkills, readLibrary, switchOf } from './library.ts';
import { setSwitch } from './registry.ts';

const BUNDLED = 'traceable-analysis';

function setUp(files: Record<string, string>) {
  const home = writeFiles(scratchFolder(), files);
  const [stateDir, root] = [path.join(home, 'state'), path.join(home, 'project')];
  const scope = { project: { id: 'prj_1', root }, trusted: true };
  const entry = (id: string) => readLibrary(stateDir, scope).entries.find((each) => each.id === id);
  const enabled = (name: string) => enabledSkills(stateDir, scope).find((each) => each.name === name);
  return { home, stateDir, root, scope, entry, enabled };
}

test("a trusted project's skill shadows the user's, which shadows the bundled one", () => {
  const { stateDir, root, scope, entry, enabled } = setUp({
    'state/skills/mine/SKILL.md': skillText(BUNDLED, '', 'Mine'),
    'project/.agents/skills/ours/SKILL.md': skillText(BUNDLED, '', 'Ours'),
  });
  expect(findAgentConfiguration(root)).toEqual(['.agents/skills']);
  expect(enabled(BUNDLED).description).toBe('Ours');
  expect(entry('user.mine')).toMatchObject({ status: 'shadowed', shadowedBy: 'project' });

  scope.trusted = false;
  expect([enabled(BUNDLED).description, entry('project.ours').status]).toEqual(['Mine', 'untrusted']);
  setSwitch(stateDir, switchOf(entry('user.mine'), scope), false);
  expect([entry('user.mine').status, entry(`bundled.${BUNDLED}`).status]).toEqual(['disabled', 'enabled']);
});

test('every bundled skill is sound', () => {
  const { entries } = readLibrary(scratchFolder(), { project: null, trusted: false });
  expect(entries.length).toBeGreaterThan(0);
  for (const { status, name, folder } of entries) {
    expect([status, name]).toEqual(['enabled', path.basename(folder)]);
  }
});

test.for([
  ['SKILL.md', '# Only a title', 'does not start with fields'],
  ['SKILL.md', '---\nname: a\ndescription: Use when: always\n---\n', 'not valid YAML'],
  ['SKILL.md', '---\nname: a\n---\n', 'its description is required'],
  ['SKILL.md', '---\n- a\n---\n', 'not of the form'],
  ['SKILL.md', skillText('My Skill'), 'its name may have only lower-case'],
  ['SKILL.md', skillText('a', '', 'long '.repeat(300)), 'more than 1024'],
  ['SKILL.md', skillText('a', '\0'), 'not plain text'],
  ['skill.md', skillText('a'), 'named skill.md instead'],
])('a malformed %s is listed with its cause, and affects only itself: %#', ([file, text, cause]) => {
  const { entry, enabled } = setUp({ [`state/skills/a/${file}`]: text });
  expect(entry('user.a')).toMatchObject({
    status: 'broken',
    problem: { message: expect.stringContaining(cause) },
  });
  expect([enabled('a'), enabled(BUNDLED)?.name]).toEqual([undefined, BUNDLED]);
});

test('a file from Notepad, with a folded description and fields of other tools, is read', () => {
  const text =
    '\uFEFF---\r\nname: a\r\ndescription: >\r\n  酵素の\r\n  kinetics\r\nmodel: any\r\n---\r\nBody';
  expect(setUp({ 'state/skills/a/SKILL.md': text }).enabled('a').description).toBe('酵素の kinetics');
});

test('no link brings in a file from outside', () => {
  const { home, root, entry } = setUp({
    'outside/SKILL.md': skillText('outside'),
    'project/tools/near/SKILL.md': skillText('near'),
    'project/.agents/skills/leaky/SKILL.md': skillText('leaky'),
    'project/.agents/skills/looped/SKILL.md': skillText('looped'),
  });
  const link = (target: string, name: string) => symlinkSync(target, path.join(root, '.agents/skills', name));
  link(path.join(home, 'outside'), 'far');
  link('../../tools/near', 'near');
  link(path.join(home, 'outside'), 'leaky/node_modules');
  link('.', 'looped/again');
  for (const name of ['far', 'leaky', 'looped']) {
    expect(entry(`project.${name}`).problem.code).toBe('skillLinkEscapes');
  }
  expect(entry('project.near').status).toBe('enabled');
});

test('the revision follows every file, cached or not, but not what running a script leaves behind', () => {
  const { stateDir, enabled } = setUp({
    'state/skills/a/SKILL.md': skillText('a'),
    'state/skills/a/fit.py': '1',
  });
  // Only files that have settled are cached.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  const { revision } = enabled('a');
  writeFiles(stateDir, { 'skills/a/__pycache__/fit.pyc': '', 'skills/a/.venv/pyvenv.cfg': '' });
  expect(enabled('a').revision).toBe(revision);
  writeFiles(stateDir, { 'skills/a/fit.py': '22' });
  expect(enabled('a').revision).not.toBe(revision);
});

test('a damaged registry is named, and leaves the bundled skills', () => {
  const { stateDir, scope, enabled } = setUp({});
  mkdirSync(stateDir);
  writeFileSync(path.join(stateDir, 'skills.json'), '{');
  expect(readLibrary(stateDir, scope).problem.code).toBe('storedDataDamaged');
  expect(enabled(BUNDLED)).toBeDefined();
  expect(() => setSwitch(stateDir, 'user.a', false)).toThrow('skills.json');
});
