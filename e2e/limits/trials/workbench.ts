import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { findFiles } from '../../../main/files/file-names.ts';
import { Screen } from '../../../main/keeper/screen.ts';
import { parseIpynb } from '../../../main/notebooks/ipynb.ts';
import { OutputArea } from '../../../main/notebooks/output-area.ts';
import { readText } from '../../../main/store/text.ts';
import { TerminalService } from '../../../main/terminals/terminal-service.ts';
import { spansOf } from '../../../renderer/find/matches.ts';
import { quoteOf } from '../../../renderer/panes/editor/quote.ts';
import { codeCell, notebook } from '../../support/document-fixtures.ts';
import { type Files, scratchFolder } from '../../support/scratch.ts';
import { emptyFiles, folderWith, sparse } from '../files.ts';
import type { Host } from '../host.ts';
import { inPage } from '../in-page.ts';
import { cut, edge, heavy, keeps, letters, refused, repeat, times, type Trials } from '../trial.ts';

async function fileIn(host: Host, name: string, content) {
  return { ...(await host.project({ [name]: content })), path: name };
}

async function versionsAfterDeleting(host: Host, files: Files): Promise<number> {
  const project = await host.project(files);
  await host.api.files.trash({ ...project, path: 'old' });
  const histories = Object.keys(files).map((file) => host.api.provenance.history({ ...project, path: file }));
  return (await Promise.allSettled(histories)).filter(({ status }) => status === 'fulfilled').length;
}

async function saveScreens({ api }: Host, screens: object[]) {
  const whole = screens.map((screen, at) => ({
    id: `s${at}`,
    name: 'S',
    panes: {},
    arrangement: null,
    ...screen,
  }));
  await api.layout.save({ ...(await api.layout.get()), screens: whole });
}

const panes = (count: number, state = {}) =>
  Object.fromEntries(times(count, (at) => [`p${at}`, { kind: 'any', state }]));

function splits(depth: number) {
  const stack = { type: 'stack', size: 50, panes: [`p${depth}`], active: `p${depth}` };
  return depth === 0
    ? stack
    : { type: depth % 2 ? 'row' : 'column', size: 50, children: [stack, splits(depth - 1)] };
}

function outputsOf(messages: { type: string; content: object }[]): string {
  const area = new OutputArea();
  for (const message of messages) area.take(message as never);
  return JSON.stringify(area.outputs());
}

const display = (text: string) => ({ type: 'display_data', content: { data: { 'image/png': text } } });
const EMPTY_DISPLAY = JSON.stringify({
  data: { 'image/png': '' },
  metadata: {},
  output_type: 'display_data',
});

export const workbench: Trials = {
  Files: {
    'A file that is read whole, or shown as a picture': refused('fileTooLarge', async (size, host) =>
      host.api.files.read(await fileIn(host, 'a.png', sparse(size))),
    ),
    'A file in the editor': cut(async (size, host) => {
      const { state } = await host.api.editor.read(await fileIn(host, 'a.txt', letters(size)));
      return state === 'large';
    }),
    'Text shown of such a file, or compared in its History': inPage('Only the first', (size) => ({
      'a.log': 'A line\n'.repeat(size / 2),
    })),
    'Text that is saved': refused('textTooLarge', async (size, host) =>
      host.api.editor.save({ ...(await host.project()), path: 'a.txt', text: letters(size), base: null }),
    ),
    'Characters quoted from the editor': cut((length) => {
      const text = letters(length);
      return !quoteOf({ path: 'a.py', first: 1, last: 1, text, language: 'python' }).includes(text);
    }),
    'Bytes in the name of a new file': edge('nameUnusable', async (length, host) =>
      host.api.files.create({ ...(await host.project()), path: letters(length), kind: 'file' }),
    ),
    'Entries listed in a folder': keeps(async (count, host) => {
      const { entries, omitted } = await host.api.files.list(await host.project(emptyFiles(count)));
      expect(omitted).toBe(1);
      return entries.length;
    }),
    'Files that are found by name': heavy(
      keeps(
        async (limit) => (await findFiles(folderWith(emptyFiles(limit)), 0, { query: '', limit })).length,
      ),
    ),
    'Entries of a deleted folder that get a version first': heavy(
      keeps((count, host) => versionsAfterDeleting(host, emptyFiles(count, 'old'))),
    ),
    'What those versions hold in all': heavy(
      cut(async (size, host) => (await versionsAfterDeleting(host, { 'old/a': sparse(size) })) === 0),
    ),
    'Matches of a search': cut(async (count, host) => {
      const project = await host.project({ 'a.txt': 'x\n'.repeat(count) });
      return !(await host.api.files.search({ ...project, query: 'x' })).complete;
    }),
    'A file that is searched': cut(async (size, host) => {
      const project = await host.project({ 'a.txt': 'needle\n'.padEnd(size, 'some hay\n') });
      return (await host.api.files.search({ ...project, query: 'needle' })).files.length === 0;
    }),
    "A memory's, Specialist's, skill's or study's text file": refused('fileTooLarge', (size) =>
      readText(path.join(folderWith({ 'PLAN.md': sparse(size) }), 'PLAN.md')),
    ),
  },
  Panes: {
    Screens: edge('tooManyScreens', (count, host) =>
      saveScreens(
        host,
        times(count, () => ({})),
      ),
    ),
    'Panes in all': edge('tooManyPanes', (count, host) => saveScreens(host, [{ panes: panes(count) }])),
    'Splits within splits': edge('nested', (depth, host) =>
      saveScreens(host, [{ panes: panes(depth + 1), arrangement: splits(depth) }]),
    ),
    "Characters of a pane's state": edge('paneStateTooLarge', (length, host) =>
      saveScreens(host, [{ panes: panes(1, { a: letters(length - '{"a":""}'.length) }) }]),
    ),
    "Levels of a pane's state": edge('nested', async (depth, host) => {
      await saveScreens(host, [
        { panes: panes(1, JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`)) },
      ]);
      await host.api.layout.get();
    }),
    'Matches that Find counts': keeps(
      (count) => spansOf(letters(count), { text: 'x', matchCase: true }).length,
    ),
  },
  Terminals: {
    Terminals: refused('tooManyTerminals', async (count) => {
      const stateDir = scratchFolder();
      const entry = {
        projectId: null,
        directory: stateDir,
        createdAt: new Date(),
        revivedAt: null,
        shell: '',
      };
      const terminals = times(count - 1, (at) => ({ ...entry, id: `term_${at}` }));
      writeFileSync(path.join(stateDir, 'terminals.json'), JSON.stringify({ version: 1, terminals }));
      using service = new TerminalService({ stateDir } as never);
      await service.create({});
    }),
    Columns: refused('cols', (cols, { api }) => api.terminals.resize({ terminalId: 'a', cols, rows: 24 })),
    Rows: refused('rows', (rows, { api }) => api.terminals.resize({ terminalId: 'a', cols: 80, rows })),
    'Characters sent at once': refused('text', (length, { api }) =>
      api.terminals.send({ terminalId: 'a', text: letters(length) }),
    ),
    'Lines above the screen': keeps((count) => {
      using screen = new Screen({ cols: 10, rows: 1 });
      screen.write(`${'line\r\n'.repeat(count)}last`);
      return screen.text(Infinity).split('\n').length - 1;
    }),
  },
  Notebooks: {
    'A notebook': refused('notebookTooLarge', async (size, host) =>
      host.api.notebooks.edit({ ...(await fileIn(host, 'a.ipynb', sparse(size))), edits: [] }),
    ),
    Cells: edge('notebookTooLarge', (count) =>
      parseIpynb(Buffer.from(notebook(...times(count, () => codeCell('')))), 'a.ipynb'),
    ),
    "A cell's outputs": cut((count) => outputsOf(times(count, () => display(''))).includes('not kept')),
    "Characters in a cell's outputs": heavy(
      cut((length) => outputsOf([display(letters(length - EMPTY_DISPLAY.length))]).includes('not kept')),
    ),
    'Characters in a stream of text': cut((length) =>
      outputsOf([{ type: 'stream', content: { text: letters(length) } }]).includes('not kept'),
    ),
    'Kernels at once': heavy(
      refused('tooManyKernels', async (count, host) => {
        const { projectId } = await host.project(
          Object.fromEntries(times(count, (at) => [`${at}.ipynb`, notebook()])),
        );
        await using started = new AsyncDisposableStack();
        await repeat(count, async (at) => {
          const reference = { projectId, path: `${at}.ipynb` };
          await host.api.notebooks.kernel({ ...reference, action: 'start' });
          started.defer(() => host.api.notebooks.kernel({ ...reference, action: 'stop' }));
        });
      }),
    ),
  },
};
