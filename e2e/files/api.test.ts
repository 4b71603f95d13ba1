import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { fileIn, refusal, sharedProject, textIn } from './support.ts';

const host = sharedProject();
const at = (file: string) => ({ projectId: host.projectId, path: file });

async function edit(file: string, change: (text: string) => string) {
  const { text, sha256: base } = await host.api.editor.read(at(file));
  return host.api.editor.save({ ...at(file), text: change(text), base });
}

describe('saving', () => {
  test('keeps endings, the byte order mark, the mode and a link, and makes a version', async () => {
    const { sandbox, api } = host;
    sandbox.write({ 'real.sh': '\uFEFFa\r\nb\nc\r\nend' });
    chmodSync(fileIn(sandbox, 'real.sh'), 0o771);
    symlinkSync('real.sh', fileIn(sandbox, 'link.sh'));
    await edit('link.sh', (text) => text.replace('c\n', 'c\n酵素\n'));
    expect(textIn(sandbox, 'real.sh')).toBe('\uFEFFa\r\nb\nc\r\n酵素\r\nend');
    expect(statSync(fileIn(sandbox, 'real.sh')).mode & 0o777).toBe(0o771);
    expect(lstatSync(fileIn(sandbox, 'link.sh')).isSymbolicLink()).toBe(true);
    expect(await api.provenance.history(at('real.sh'))).toMatchObject([
      { source: 'outside', stored: true },
      { source: 'save', stored: true },
    ]);
  });

  test('never erases an outside change, and a repeated save is harmless', async () => {
    const { sandbox, api } = host;
    sandbox.write({ 'a.py': 'one\n' });
    const { sha256: base } = await api.editor.read(at('a.py'));
    const save = (text: string) => api.editor.save({ ...at('a.py'), text, base });
    const outcomes = await Promise.allSettled([save('two\n'), save('three\n')]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    await save(textIn(sandbox, 'a.py'));
    sandbox.write({ 'a.py': 'outside\n' });
    await expect(save('mine\n')).rejects.toMatchObject(refusal('changedOutside'));
    expect(textIn(sandbox, 'a.py')).toBe('outside\n');
    expect(readdirSync(sandbox.project).filter((name) => name.includes('draft'))).toEqual([]);
  });

  test('says why a file cannot be edited, and leaves it alone', async () => {
    const { sandbox, api } = host;
    const latin = Buffer.from('café\n', 'latin1');
    sandbox.write({
      'latin.txt': latin,
      'locked.txt': 'a',
      'data.bin': Buffer.from([1, 0, 2]),
      'huge.log': 'line\n'.repeat(2000),
    });
    chmodSync(fileIn(sandbox, 'locked.txt'), 0o444);
    truncateSync(fileIn(sandbox, 'huge.log'), 2 ** 31);
    await expect(edit('latin.txt', (text) => `${text}x`)).rejects.toMatchObject(refusal('fileNotUtf8'));
    expect(readFileSync(fileIn(sandbox, 'latin.txt'))).toEqual(latin);
    await expect(edit('locked.txt', () => 'b')).rejects.toMatchObject(refusal('fileReadOnly'));
    expect(await api.editor.read(at('data.bin'))).toEqual({ state: 'binary', size: 3 });
    expect(await api.editor.read(at('huge.log'))).toEqual({ state: 'large', size: 2 ** 31 });
    expect(await api.editor.read(at('absent'))).toEqual({ state: 'missing' });
  });
});

describe('files', () => {
  test('nothing is written outside the project or in its records, by any name', async () => {
    const { sandbox, api } = host;
    const outside = sandbox.folder('outside');
    symlinkSync(outside, fileIn(sandbox, 'out'));
    symlinkSync('.benchtop', fileIn(sandbox, 'records'));
    sandbox.write({ 'pawn.txt': '' });
    const places = {
      '../x': 'outsideProject',
      'out/x': 'outsideProject',
      '.benchtop/x': 'recordsProtected',
      'records/x': 'recordsProtected',
      '.BenchTop/x': 'recordsProtected',
    };
    for (const [place, code] of Object.entries(places)) {
      for (const call of [
        () => api.editor.save({ ...at(place), text: 'x', base: null }),
        () => api.files.create({ ...at(place), kind: 'file' }),
        () => api.files.move({ ...at('pawn.txt'), to: place }),
        () => api.files.copyIn({ ...at(place), source: fileIn(sandbox, 'pawn.txt') }),
        () => api.files.trash(at(place)),
      ]) {
        await expect(call()).rejects.toMatchObject(refusal(code));
      }
    }
    await expect(api.files.trash(at('.'))).rejects.toMatchObject(refusal('nameUnusable'));
    expect(readdirSync(outside)).toEqual([]);
  });

  test('a move replaces nothing, and takes unsaved text along', async () => {
    const { sandbox, api, projectId } = host;
    sandbox.write({ 'src/fit.py': 'a', 'src2/fit.py': 'b' });
    const unsaved = { text: 'typed', base: null };
    for (const file of ['src/fit.py', 'src2/fit.py']) await api.editor.keep({ ...at(file), unsaved });
    await expect(api.files.move({ ...at('src/fit.py'), to: 'src2/fit.py' })).rejects.toMatchObject(
      refusal('nameTaken'),
    );
    await expect(api.files.move({ ...at('src'), to: 'src/in' })).rejects.toMatchObject(
      refusal('movedIntoItself'),
    );
    await expect(api.files.create({ ...at('src/fit.py/x'), kind: 'file' })).rejects.toMatchObject(
      refusal('fileInTheWay'),
    );
    await api.files.move({ ...at('src'), to: '解析/code' });
    expect(await api.editor.listUnsaved({ projectId })).toEqual(['src2/fit.py', '解析/code/fit.py']);
    expect(await api.editor.unsaved(at('解析/code/fit.py'))).toEqual(unsaved);
  });

  test.runIf(process.platform === 'linux')(
    'a deleted file is in the trash and in its history, or is not deleted',
    async () => {
      const { sandbox, api } = host;
      sandbox.write({ 'old/[a]*.csv': '1,2\n' });
      writeFileSync(path.join(sandbox.home, '.local'), '');
      await expect(api.files.trash(at('old'))).rejects.toMatchObject(refusal('trashRefused'));
      expect(textIn(sandbox, 'old/[a]*.csv')).toBe('1,2\n');
      rmSync(path.join(sandbox.home, '.local'));
      await api.files.trash(at('old'));
      expect(existsSync(fileIn(sandbox, 'old'))).toBe(false);
      const trash = path.join(sandbox.home, '.local/share/Trash/files');
      expect(readdirSync(path.join(trash, readdirSync(trash)[0]))).toEqual(['[a]*.csv']);
      await sandbox.json(['restore', 'old/[a]*.csv', '1']);
      expect(textIn(sandbox, 'old/[a]*.csv')).toBe('1,2\n');
    },
  );

  test('a folder is copied in beside one of the same name', async () => {
    const { sandbox, api } = host;
    const source = sandbox.folder('desk/plates');
    writeFileSync(path.join(source, 'a.csv'), 'new');
    sandbox.write({ 'plates/a.csv': 'old' });
    expect(await api.files.copyIn({ ...at('plates'), source })).toEqual({ path: 'plates 2' });
    expect([textIn(sandbox, 'plates/a.csv'), textIn(sandbox, 'plates 2/a.csv')]).toEqual(['old', 'new']);
  });

  test('only a document is opened outside, and only on a desktop', async () => {
    const { sandbox, api } = host;
    sandbox.write({ 'go.desktop': '', 'sly.txt': '', 'paper.pdf': '' });
    chmodSync(fileIn(sandbox, 'sly.txt'), 0o755);
    symlinkSync('go.desktop', fileIn(sandbox, 'go.pdf'));
    for (const file of ['go.desktop', 'go.pdf', 'sly.txt']) {
      await expect(api.files.openOutside(at(file))).rejects.toMatchObject(refusal('mightBeProgram'));
    }
    if (process.platform !== 'linux') return;
    await expect(api.files.openOutside(at('paper.pdf'))).rejects.toMatchObject(refusal('noDesktop'));
  });

  test("a script runs with the project's own Python", async () => {
    host.sandbox.write({ '.venv/bin/python': '', '-my fit.py': '' });
    expect(await host.api.editor.runCommand(at('-my fit.py'))).toEqual({
      command: "benchtop record -- .venv/bin/python './-my fit.py'",
    });
  });

  test('names are found by their parts, best first, and new ones too', async () => {
    const { sandbox, api, projectId } = host;
    const find = async (query: string) =>
      (await api.files.find({ projectId, query })).map((file) => file.path);
    await find('kin');
    sandbox.write({ 'k/i/n.txt': '', 'deep/er/Kinetics.R': '', 'skin.csv': '', 'node_modules/kin.js': '' });
    await expect.poll(() => find('kin')).toEqual(['deep/er/Kinetics.R', 'skin.csv', 'k/i/n.txt']);
    expect(await find('kntcs deep')).toEqual(['deep/er/Kinetics.R']);
  });
});

describe('search', () => {
  const search = (query: string, terms = {}) =>
    host.api.files.search({ projectId: host.projectId, query, ...terms });
  const places = async (query: string, terms = {}) =>
    (await search(query, terms)).files.flatMap(({ path: file, hits }) =>
      hits.map(({ line, column }) => `${file}:${line}:${column}`),
    );

  test('takes text or a pattern, case, words and files, and counts columns as the editor does', async () => {
    host.sandbox.write({
      's/a.py': '\uFEFF酵素🧪 Vmax vmax2\r\nv.ax\r\n',
      's/sub/b.md': '-vmax\n',
      '.gitignore': 's\n',
    });
    expect(await places('vmax')).toEqual(['s/a.py:1:6', 's/a.py:1:11', 's/sub/b.md:1:2']);
    expect(await places('Vmax', { matchCase: true })).toEqual(['s/a.py:1:6']);
    expect(await places('vmax', { wholeWord: true, globs: '*.{py,r}' })).toEqual(['s/a.py:1:6']);
    expect(await places('v.ax')).toEqual(['s/a.py:2:1']);
    expect(await places('v.ax\\d$', { regex: true })).toEqual(['s/a.py:1:11']);
    expect(await places('-vmax', { globs: 'sub/' })).toEqual(['s/sub/b.md:1:1']);
    expect(await places('vmax', { globs: '!*.py, ./s' })).toEqual(['s/sub/b.md:1:2']);
  });

  test('is bounded, and explains a bad pattern', async () => {
    host.sandbox.write({ 'many.txt': 'needle needle\n'.repeat(50_000) });
    const { files, complete } = await search('needle');
    expect([files[0].hits.length, complete]).toEqual([2000, false]);
    await expect(search('(a', { regex: true })).rejects.toThrow(/unclosed group/);
    await expect(search('a', { globs: '[a' })).rejects.toMatchObject(refusal('globInvalid'));
  });
});
