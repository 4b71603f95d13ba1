import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { DATA_SET, PAPERS, ScriptedServices } from '../literature/services.ts';
import { button, pane, screenshot } from '../support/browser.ts';
import { pdf } from '../support/document-fixtures.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { openPhone, review as reviewPhone } from './phone-support.ts';
import { openProject, review, treeRow } from './provenance-support.ts';

const MARKUP = '<img src=x onerror="throw new Error()">';

async function drop(target: Locator, name: string, content: Uint8Array | string): Promise<void> {
  const dataTransfer = await target.evaluateHandle(
    (_element, file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

describe.skipIf(lacks('chromium'))('the Literature pane', () => {
  test('searches, imports, screens and reads', async () => {
    using services = await ScriptedServices.start();
    const sandbox = new Sandbox();
    sandbox.write({
      'references.bib': '@book{mine, title={A book of my own}, author={Owner, The}, year=1999}\n',
      'more.ris': `TY  - JOUR\nTI  - From a reference manager\nAU  - Manager, A\nPY  - 2001\nER  - \n`,
    });
    const { page, server, sidebar, dialog } = await openProject(sandbox);
    await services.standInFor(server.api);
    await button(sidebar, 'Literature').click();
    const view = pane(page, 'Literature');
    const results = view.getByRole('list', { name: 'Results' }).getByRole('listitem');
    const status = (name: string) =>
      view.getByRole('list', { name: 'Sources' }).getByRole('listitem').filter({ hasText: name });
    const find = async (query: string) => {
      await view.getByRole('searchbox').fill(query);
      await view.getByRole('searchbox').press('Enter');
    };
    const outcome = view.getByRole('region', { name: 'Imports and checks' });
    const bibliography = () => readFileSync(path.join(sandbox.project, 'references.bib'), 'utf8');

    // arXiv answers first and PubMed fails. What is ticked meanwhile stays where it is, and is what is imported.
    const rest = Promise.withResolvers<undefined>();
    for (const { sourceId } of services.mirrors) services.overrides[sourceId] = () => rest.promise;
    services.overrides.arxiv = undefined;
    services.overrides.pubmed = () => ({ status: 403, body: MARKUP });
    await find('puromycin');
    await view.getByLabel(PAPERS.eprint.title).check();
    await status('PubMed').getByText('Could not ask').waitFor();
    await status('Crossref').getByText('Asking').waitFor();
    expect(await button(view, 'Import 1').isDisabled()).toBe(true);
    rest.resolve(undefined);
    await view.locator('[aria-busy=false]').waitFor();
    await view.getByText('Could not ask PubMed').click();
    await view.getByText('PubMed denied the request').waitFor();
    expect(await results.count()).toBe(5);
    expect(await results.first().innerText()).toContain(PAPERS.eprint.title);
    const retracted = results.filter({ hasText: PAPERS.retracted.title });
    await retracted.getByText('Retracted', { exact: true }).waitFor();
    await button(retracted, 'Details').click();
    await retracted.getByRole('link', { name: PAPERS.retracted.retractedBy }).waitFor();
    await review(page, 'literature-search');
    await view.getByRole('button', { name: /^Snapshot/ }).click();
    await dialog.locator('section', { hasText: 'PubMed' }).getByText('The reply').first().click();
    expect(await dialog.getByRole('textbox').inputValue()).toBe(MARKUP);
    await screenshot(page, 'literature-snapshot');
    await button(dialog, 'Close').click();

    services.overrides.pubmed = undefined;
    await button(view, 'Ask again').click();
    await status('PubMed').getByText('2', { exact: true }).waitFor();
    await view.getByLabel(PAPERS.open.title).check();
    await retracted.getByRole('checkbox').check();
    await button(view, 'Import 3').click();
    await outcome.getByText('Added 3 entries. 1 is retracted.').waitFor();
    await results.first().getByText('In the library').waitFor();

    await button(retracted, 'References').click();
    await expect.poll(() => results.allInnerTexts()).toEqual([expect.stringContaining(PAPERS.closed.title)]);
    await button(view, 'Back to the search before').click();
    await expect.poll(() => results.count()).toBe(5);
    await find('10.5555/nothing');
    await view.getByRole('heading', { name: 'Not found' }).waitFor();
    const asked = services.requests.length;
    await button(view, 'Earlier searches').click();
    await view
      .getByRole('button', { name: /^puromycin/ })
      .first()
      .click();
    await expect.poll(() => results.count()).toBe(5);
    expect(services.requests).toHaveLength(asked);

    await button(view, 'Library').click();
    const rows = view.getByRole('listbox').getByRole('option');
    const entry = view.getByRole('region', { name: 'Entry' });
    await button(view, 'Import it').click();
    await view.getByText('4 entries').waitFor();
    await treeRow(page, 'more.ris').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Import into the library' }).click();
    await view.getByText('5 entries').waitFor();
    await button(view, 'Add').click();
    await page.getByRole('menuitem', { name: 'By identifier' }).click();
    await dialog.getByRole('textbox').fill(`doi: ${DATA_SET}, nonsense`);
    await button(dialog, 'Import 2').click();
    await outcome.getByText('"nonsense" is not a DOI').waitFor();
    await button(outcome, 'Dismiss').click();

    await view.getByLabel('Screening').selectOption('Not screened');
    await rows.getByText('Raw rates').click();
    await page.keyboard.press('i');
    await entry.getByRole('heading', { name: 'From a reference manager' }).waitFor();
    await entry.getByLabel('Note').fill('Not about enzymes');
    await button(entry, 'Exclude').click();
    await view.getByText('4 of 6 entries').waitFor();
    expect(bibliography()).toMatch(/@book\{mine,/);
    expect(bibliography()).toContain('Raw rates');
    expect(bibliography()).not.toContain('reference manager');
    await view.getByLabel('Screening').selectOption('Any decision');
    await view.getByRole('searchbox').fill('enzymes');
    await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining('Excluded')]);
    await rows.click();
    await button(entry, 'Remove…').click();
    await button(dialog, 'Remove').click();
    await button(view, 'Clear the filters').click();

    // The rows move until all have come.
    await expect.poll(() => rows.count()).toBe(5);
    const own = rows.filter({ hasText: 'A book of my own' });
    await own.click();
    await drop(own, 'book.pdf', pdf(2));
    await own.getByText('Full text').waitFor();
    await rows.getByText(PAPERS.open.title).click();
    await button(entry, 'Fetch the full text').click();
    await button(entry, 'Open the text').waitFor();
    await button(entry, 'Check now').click();
    await outcome.getByText('Checked 1 entry.').waitFor();
    await button(outcome, 'Dismiss').click();
    await review(page, 'literature-library');
    await button(view, 'In the text').click();
    await view.getByRole('searchbox').fill('"golgi membranes"');
    await view
      .getByRole('region', { name: 'Passages' })
      .locator('mark', { hasText: 'Golgi membranes' })
      .waitFor();
    await screenshot(page, 'literature-passages');

    const { token } = await server.api.remote.update({ enabled: true, mode: 'read-only' });
    const { page: phone } = await openPhone(sandbox, { ...server, token });
    await button(phone, 'Show the sidebar').tap();
    await button(phone.getByRole('navigation'), 'Literature').tap();
    await phone.getByRole('option', { name: PAPERS.retracted.title }).tap();
    await phone.getByRole('link', { name: PAPERS.retracted.retractedBy }).waitFor();
    expect(await button(phone, 'Include').isDisabled()).toBe(true);
    expect(await button(phone, 'Add').count()).toBe(0);
    await reviewPhone(phone, 'literature');
  });
});
