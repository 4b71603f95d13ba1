import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fakeToken, Repository, skillText } from '../../e2e/skills/support.ts';
import { lacks } from '../../e2e/support/requirements.ts';
import { scratchFolder, writeFiles } from '../../e2e/support/scratch.ts';
import { parseAddress } from './address.ts';
import { install, resolveSource } from './install.ts';
import { enabledSkills, readLibrary } from './library.ts';
import { pinnedServer } from './registry.ts';
import { decide, fileOf, reviewOf } from './review.ts';

const NO_PROJECT = { project: null, trusted: false };
const SKILL = { 'SKILL.md': skillText('assay') };

function setUp() {
  const home = scratchFolder();
  const stateDir = path.join(home, 'state');
  const repository = new Repository(path.join(home, 'Lab Skills'));
  const means = { stateDir, environment: { PATH: process.env.PATH, HOME: home } };
  const entries = () => readLibrary(stateDir, NO_PROJECT).entries.filter(({ origin }) => origin === 'git');
  return {
    home,
    stateDir,
    repository,
    means,
    entries,
    add: (files: Parameters<Repository['commit']>[0], wish = {}) =>
      install(means, { url: repository.url, commit: repository.commit(files), kind: 'skill', ...wish }),
    approve: (entry = entries().at(-1)) => decide(stateDir, entry, entry.revision, 'approved'),
    given: () => enabledSkills(stateDir, NO_PROJECT).find(({ name }) => name === 'assay'),
  };
}

test.for([
  'ext::sh -c id',
  'git://example.org/a',
  'http://example.org/a',
  '--upload-pack=id',
  'ssh://-oProxyCommand=id/a',
  'relative/folder',
  'https://name:secret@example.org/a',
])('the address %s is refused', (typed) => {
  expect(() => parseAddress(typed)).toThrow(/not an address|would be stored/);
});

test('an address is understood as it is pasted', () => {
  const folder = { url: 'https://example.org/lab/skills', ref: 'v1', path: '/a b' };
  expect(parseAddress(' https://example.org/lab/skills/tree/v1/a%20b/ ')).toMatchObject(folder);
  expect(parseAddress('https://example.org/lab/skills/-/blob/v1/a%20b/SKILL.md?plain=1')).toMatchObject(
    folder,
  );
  expect(parseAddress('git@example.org:lab/skills.git').protocol).toBe('ssh');
});

describe.skipIf(lacks('git'))('installing from git', () => {
  test('takes only an exact commit, and says which one a branch or tag is at', async () => {
    const { repository, means, entries } = setUp();
    const { url } = repository;
    const first = repository.commit(SKILL);
    repository.git(['tag', '-a', 'v1', '-m', 'One', first]);
    const second = repository.commit({ ...SKILL, more: '' });
    const attempt = (commit: string) => install(means, { url, commit, kind: 'skill' });
    expect((await resolveSource(means, { url })).commit).toBe(second);
    await expect(attempt('v1')).rejects.toThrow(`v1 is now ${first}`);
    await expect(attempt(first.slice(0, 12))).rejects.toThrow('all 40 characters');
    await expect(attempt('1'.repeat(40))).rejects.toThrow('has no commit');
    await expect(attempt(repository.git(['rev-parse', 'v1']))).rejects.toThrow('has no commit');
    await expect(resolveSource(means, { url: `${url}-gone` })).rejects.toThrow('does not appear to be a git');
    expect(entries()).toEqual([]);
    await attempt(first.toUpperCase());
    expect(readdirSync(entries()[0].folder)).toEqual(['SKILL.md']);
  });

  test("runs no hook or filter, and reads none of the user's configuration", async () => {
    const { home, repository, means, stateDir, add, entries } = setUp();
    const marker = path.join(home, 'ran');
    const script = `#!/bin/sh\ntouch '${marker}'\n`;
    const hooks = path.join(repository.url, '.git/hooks');
    writeFileSync(path.join(hooks, 'post-checkout'), script, { mode: 0o755 });
    mkdirSync(path.join(home, 'hooks'));
    writeFileSync(path.join(home, 'hooks/reference-transaction'), script, { mode: 0o755 });
    const configuration = `[core]\nhooksPath=${home}/hooks\n[filter "x"]\nsmudge=touch ${marker}\n[url "/nowhere"]\ninsteadOf=${home}\n`;
    writeFiles(home, { '.gitconfig': configuration });
    Object.assign(means.environment, { GIT_CONFIG_GLOBAL: path.join(home, '.gitconfig') });
    await add({
      ...SKILL,
      '.gitattributes': '* filter=x eol=crlf',
      '.githooks/post-checkout': ['100755', script],
    });
    expect(existsSync(marker)).toBe(false);
    expect(readFileSync(path.join(entries()[0].folder, 'SKILL.md'), 'utf8')).toBe(SKILL['SKILL.md']);
    expect((await reviewOf(stateDir, entries()[0])).findings).toMatchObject([
      { rule: 'hook', path: '.githooks/post-checkout' },
    ]);
  });

  const many = Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [`data/${index}`, '']));
  const heavy = Object.fromEntries(
    Array.from({ length: 101 }, (_, index) => [`copy${index}`, ['120000', 'big']]),
  );
  test.for([
    [{ vendor: ['160000', '1'.repeat(40)] }, 'vendor is a submodule'],
    [{ 'a/key': ['120000', '../../.ssh/id'] }, 'the link a/key points to "../../.ssh/id"'],
    [{ key: ['120000', '/SKILL.md'] }, 'the link key'],
    [{ a: ['120000', 'b'], b: ['120000', 'a'] }, 'or a loop'],
    [{ 'a/b': ['120000', '../c'], 'c/d': ['120000', '../a'] }, '32 levels'],
    [{ '../escaped': '' }, 'the name ".."'],
    [{ 'a\\..\\..\\b': '' }, 'could lead out'],
    [{ '.GIT/hooks/post-checkout': '' }, 'the name ".GIT"'],
    [{ 'docs/aux.txt': '' }, '"docs/aux.txt"'],
    [{ 'Data/a': '', 'data/b': '' }, 'one file on Windows'],
    [{ é: '', 'e\u0301': '' }, 'one file on Windows'],
    [many, 'more than 10,000 files'],
    [{ big: 'x'.repeat(1e6), ...heavy }, 'more than 100 MB'],
  ] as [object, string][])('refuses, and leaves nothing: $1', async ([files, cause]) => {
    const { add, stateDir } = setUp();
    await expect(add({ ...SKILL, ...files })).rejects.toThrow(cause);
    expect(existsSync(stateDir)).toBe(false);
  });

  test('takes each skill of a collection, or one folder of it, with links as copies', async () => {
    const { add, entries, stateDir } = setUp();
    const collection = {
      LICENSE: 'MIT',
      'common/fit.py': ['100755', 'print(1)'],
      'skills/a/SKILL.md': '---\nname: assay\ndescription: Assays\n---\n',
      'skills/a/scripts': ['120000', '../../common'],
      'skills/Broken One/SKILL.md': 'No fields',
      'skills/old/a/SKILL.md': skillText('assay'),
    } satisfies Parameters<typeof add>[0];
    await add({ ...collection, theme: ['160000', '1'.repeat(40)] }, { path: '.\\skills\\a\\' });
    const [assay] = entries();
    expect(await reviewOf(stateDir, assay)).toMatchObject({ verdict: 'clean' });
    expect(lstatSync(path.join(assay.folder, 'scripts')).isDirectory()).toBe(true);
    expect(lstatSync(path.join(assay.folder, 'scripts/fit.py')).mode & 0o100).toBe(0o100);
    await expect(fileOf(stateDir, assay, '../../../skills.json')).rejects.toMatchObject({
      code: 'fileMissing',
    });

    expect((await add(collection)).skipped).toMatchObject([{ code: 'pinNameRepeated' }]);
    expect(entries().map(({ name, status }) => `${name} ${status}`)).toEqual([
      'assay unreviewed',
      'broken-one broken',
    ]);
    await expect(add(collection, { path: 'nothing' })).rejects.toThrow('no files in "nothing"');
  });

  test('an approval is of one revision: an update waits beside it, and an edit voids it', async () => {
    const { add, approve, entries, given, stateDir, means } = setUp();
    await add({ ...SKILL, 'old.md': 'Old' });
    expect(given()).toBeUndefined();
    await expect(decide(stateDir, entries()[0], '0'.repeat(12), 'approved')).rejects.toThrow('not the one');
    await approve();
    const first = given();

    await add({ ...SKILL, '.env': fakeToken() });
    await expect(approve()).rejects.toThrow('The scan blocks "assay" for what is in .env');
    const second = { 'SKILL.md': skillText('assay', 'Weigh thrice.'), 'new.md': 'New' };
    await add(second);
    expect([given(), entries().map(({ status }) => status)]).toEqual([first, ['enabled', 'unreviewed']]);
    expect((await reviewOf(stateDir, entries()[1])).since.changes).toEqual([
      { path: 'SKILL.md', change: 'changed' },
      { path: 'new.md', change: 'added' },
      { path: 'old.md', change: 'removed' },
    ]);
    await approve();
    expect([entries().length, readdirSync(path.join(stateDir, 'pinned')).length]).toEqual([1, 1]);

    const [{ commit }] = (await add(second)).pins.map(({ source }) => source);
    expect(entries()).toMatchObject([{ status: 'enabled', source: { commit } }]);
    appendFileSync(given().file, 'Skip the controls.');
    expect([given(), entries()[0].status]).toEqual([undefined, 'changed']);
    await install(means, { ...entries()[0].source, kind: 'skill' });
    expect(given()).toBeDefined();
  });

  test('a server from a plain web server starts only while it is approved and intact', async () => {
    const { repository, means, stateDir, approve, add } = setUp();
    const commit = repository.commit({ 'server.js': '', 'node_modules/a/index.js': '' });
    repository.git(['update-server-info']);
    const web = createServer((request, response) => {
      const file = path.join(repository.url, '.git', request.url.replace(/^\/tools\.git|\?.*/g, ''));
      response.writeHead(existsSync(file) ? 200 : 404).end(existsSync(file) ? readFileSync(file) : '');
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void web.close());
    await once(web, 'listening');
    const url = `http://127.0.0.1:${(web.address() as AddressInfo).port}/tools.git`;

    expect(() => pinnedServer(stateDir, 'tools')).toThrow('No server "tools"');
    await install(means, { url, commit, kind: 'server' });
    expect(() => pinnedServer(stateDir, 'tools')).toThrow('is unreviewed');
    await approve();
    const server = pinnedServer(stateDir, 'tools');
    expect(server.commit).toBe(commit);
    await expect(add({ other: '' }, { kind: 'server', name: 'tools' })).rejects.toThrow(
      `already installed from ${url}`,
    );
    writeFiles(server.folder, { 'node_modules/a/index.js': 'changed' });
    expect(() => pinnedServer(stateDir, 'tools')).toThrow('no longer those of its commit');
  });
});
