import { describe, expect, test } from 'vitest';
import { MAIN, rates, recordFigure, RESULTS } from '../manuscripts/support.ts';
import { read } from '../provenance/support.ts';
import { button, screenshot } from '../support/browser.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { choose, eventually, linesIn, openInEditor, typeAtEnd } from './editor-support.ts';
import { openFromTree, openProject, review } from './provenance-support.ts';

const CHAPTER = 'paper/chapters/results.tex';

describe.skipIf(lacks('chromium', 'latex', 'python'))('manuscripts, in Chromium with real TeX', () => {
  test('write, mend an error, cite, rebuild from changed data, and compare versions', async () => {
    const sandbox = new Sandbox();
    await recordFigure(sandbox);
    sandbox.write({ 'paper/main.tex': MAIN, [CHAPTER]: `${RESULTS}\\misspelt\n`, 'note.md': '# A note\n\n' });
    const { page, dialog, server, projectId } = await openProject(sandbox);
    const { keyboard } = page;
    const closeTab = (name: string) => page.getByRole('tab', { name }).press('Delete');

    const main = await openInEditor(page, 'paper/main.tex');
    await button(main.getByRole('region', { name: 'Preview' }), 'Compile paper/main.tex').click();
    await main.getByRole('button', { name: /results.tex:5 Undefined control sequence/ }).click();
    const pane = page.getByRole('tabpanel', { name: 'results.tex' });
    await pane.getByText('Line 5, column 1').waitFor();
    await pane.locator('.squiggly-error').waitFor();
    await closeTab('main.tex');
    await review(page, 'manuscript-error');

    await pane.getByRole('button', { name: /results.tex:5/ }).click();
    await keyboard.press('Shift+End');
    await keyboard.press('Delete');
    await keyboard.type('Fitted as in \\cite{nonlin');
    await page.getByRole('listbox').getByText('Bates et al. 1988').waitFor();
    const [cursor, list] = [pane.locator('.cursor'), page.getByRole('listbox')];
    await eventually(async () => (await list.boundingBox()).y - (await cursor.boundingBox()).y).toBeLessThan(
      30,
    );
    await screenshot(page, 'manuscript-citing');
    await keyboard.press('Tab');
    await keyboard.press('ControlOrMeta+Enter');
    await pane.getByText('Enzyme kinetics').waitFor();
    expect(read(sandbox, CHAPTER)).toContain('Fitted as in \\cite{bates:1988}');
    const pageBox = pane.getByRole('textbox', { name: 'Page' });
    await pageBox.fill('2');
    await pageBox.blur();
    await pane.getByText('Peak 200').waitFor();
    expect(await pane.getByRole('region', { name: 'Problems' }).count()).toBe(0);

    sandbox.write({ 'rates.csv': rates(240) });
    await button(pane, 'Rebuild').waitFor();
    await review(page, 'manuscript');
    await button(pane, 'Rebuild').click();
    await button(dialog, 'Run 2 steps').click();
    await page.getByText('Finished. 2 steps ran again.').waitFor();
    await closeTab('Rebuild');
    await pane.getByText('Peak 240').waitFor();
    expect(await pageBox.inputValue()).toBe('2');

    await button(pane, 'File actions').click();
    await choose(page, 'Compile on save');
    await typeAtEnd(pane, '\\def\\again{\\again}\\again');
    await keyboard.press('ControlOrMeta+S');
    await eventually(async () => (await server.api.runs.list({ projectId })).runs[0].status).toBe('running');
    await button(pane, 'Stop').click();
    await pane.getByText('Compiling was stopped').waitFor();
    await closeTab('results.tex');

    const changes = page.getByRole('tabpanel', { name: /^History/ }).locator('del, ins');
    await openFromTree(page, CHAPTER, 'History');
    await page.getByLabel('Compare with').selectOption('1');
    await eventually(() => changes.allInnerTexts()).toEqual(
      expect.arrayContaining(['Version 1', '\\misspelt']),
    );
    await review(page, 'manuscript-versions');
    await closeTab('History');
    await openFromTree(page, 'paper/main.pdf', 'History');
    await eventually(async () => (await changes.allInnerTexts()).slice(2)).toEqual(['200', '240']);
    await closeTab('History');

    await button(await openFromTree(page, 'note.md'), 'Make a PDF').click();
    const note = page.getByRole('tabpanel', { name: 'note.md' }).filter({ has: page.locator('.view-line') });
    await note.locator('.textLayer').getByText('A note').waitFor();
    await button(note, 'As you type').click();
    await typeAtEnd(note, 'As shown by ');
    await keyboard.type('@mic');
    await page.getByRole('listbox').getByText('Michaelis et al. 1913').waitFor();
    await keyboard.press('Tab');
    await eventually(() => linesIn(note)).toContain('@michaelis1913');
    await note.getByRole('article').getByText('As shown by @michaelis1913').waitFor();
    await button(note, 'Compile').click();
    await note.getByText('Michaelis & Menten (1913)').waitFor();
    await screenshot(page, 'manuscript-markdown');

    await keyboard.press('ControlOrMeta+J');
    await keyboard.type('New manuscript');
    await page.getByRole('option', { name: 'New manuscript' }).click();
    const paper = page.getByRole('tabpanel', { name: 'paper.md' });
    await paper.getByRole('heading', { name: 'Introduction' }).waitFor();
    await typeAtEnd(paper, 'Not saved');
    await button(paper, 'Open as a document').click();
    await page.getByText('This is the file as it was last saved.').waitFor();
  });
});
