import { appendFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fetchFullText, importFile } from '../../main/literature/library/full-text.ts';
import { LibraryFilter } from '../../shared/domain/library.ts';
import { codes, read } from '../provenance/support.ts';
import { pdf } from '../support/document-fixtures.ts';
import { PAPERS } from './services.ts';
import { startLibrary } from './support.ts';

const keysOf = ({ entries }) => entries.map(({ key }) => key);

const OWN_BIBTEX = String.raw`Exported on Monday
@string{bz = "Biochemische Zeitschrift"}
@Article{MM:1913, Author = {Michaelis, Leonor and Menten, Maud L. and others}, journal = bz, month = feb,
  title = {Die {K}inetik der $\beta$-Invertinwirkung f{\"u}r 50\%}, year = 1913}
@article{mine, title = {{Puromycin doubles 100% of rates}}, note = {PMID: 900000002}, doi = {https://doi.org/10.5555/RETRACTED.2}}`;

test('keys are stable, and references.bib follows the records', async () => {
  const { sandbox, library, open, search } = await startLibrary();
  const found = await search({ query: 'puromycin' });
  const keys = keysOf(library.importPicks(found.id, [0, 1]));
  expect(keys).toEqual(['author2019puromycin', 'author2015puromycin']);
  expect(library.keysOf(found)).toEqual([...keys, null, null, null]);
  const again = await library.importIds([PAPERS.open.pmid, PAPERS.closed.doi, '10.5555/typo'], undefined);
  expect([again.entries.map(({ isNew }) => isNew), codes(again.problems)]).toEqual([
    [false, true],
    ['workNotFound'],
  ]);
  const bibliography = read(sandbox, 'references.bib');
  expect(bibliography).toContain(String.raw`{{Rates \& ratios: 100\% of puromycin in {\textbraceleft}TeX`);
  expect(bibliography).toMatch(/author2015puromycin,[^@]*note = \{Retracted\}/);

  library.screen([keys[1]], { screening: 'excluded', note: 'Withdrawn by its journal' });
  library.remove([keys[0]]);
  expect(read(sandbox, 'references.bib').match(/^@a.*/gm)).toEqual(['@article{author2008rates,']);
  const namesake = { ...found.works[0], doi: '10.5555/other', pmid: undefined };
  expect(keysOf(library.admit([{ work: namesake, from: {} }]))).toEqual(['author2019puromycin-2']);

  appendFileSync(path.join(sandbox.project, 'literature/library.jsonl'), '{"v":1,"key":"cut sh');
  const reopened = open();
  expect(keysOf(await reopened.importIds([PAPERS.open.doi], undefined))).toEqual([keys[0]]);
  const filtered = (filter: object) => keysOf(open().list(LibraryFilter.parse(filter)));
  expect(filtered({ text: 'SECOND "its journal"' })).toEqual([keys[1]]);
  expect(filtered({ holds: 'metadata', sort: 'year' })).toEqual([keys[1], 'author2008rates']);
  const merged = { v: 1, ...library.shelf.get(keys[1]), key: keys[0], addedAt: '2020-01-01T00:00:00.000Z' };
  appendFileSync(path.join(sandbox.project, 'literature/library.jsonl'), `${JSON.stringify(merged)}\n`);
  expect(() => filtered({})).toThrow('to a second work');
  appendFileSync(path.join(sandbox.project, 'literature/library.jsonl'), '<<<<<<< HEAD\n');
  expect(() => filtered({})).toThrow(/Line \d+ of literature\/library.jsonl/);
});

test("somebody's own references.bib is left alone until it is imported, and then keeps its keys and its TeX", async () => {
  const { sandbox, library } = await startLibrary();
  sandbox.write({ 'references.bib': `${OWN_BIBTEX}\n@book{broken, title = {a} year = 1}` });
  expect(codes((await library.importIds([PAPERS.open.doi], undefined)).problems)).toEqual([
    'bibliographyForeign',
  ]);
  const take = () => importFile(library, 'references.bib', undefined, undefined);
  expect(codes((await take()).problems)).toEqual(['referenceSkipped', 'bibliographyForeign']);
  expect(read(sandbox, 'references.bib')).toContain('@book{broken');

  sandbox.write({ 'references.bib': OWN_BIBTEX });
  expect(await take()).toMatchObject({
    entries: [
      { key: 'MM:1913', title: 'Die Kinetik der β-Invertinwirkung für 50%' },
      { key: 'mine', title: 'Puromycin doubles 100% of rates' },
    ],
    problems: [],
  });
  const generated = read(sandbox, 'references.bib');
  for (const kept of [
    String.raw`Die {K}inetik der $\beta$-Invertinwirkung f{\"u}r 50\%`,
    '{{Puromycin doubles',
    'month = feb',
    'Zeitschrift',
    'author2019puromycin',
  ]) {
    expect(generated).toContain(kept);
  }
  expect(library.shelf.get('mine').work.pmid).toBe(PAPERS.retracted.pmid);
  const checked = await library.refresh(['mine', 'MM:1913'], undefined);
  expect([checked.entries, codes(checked.problems)]).toMatchObject([
    [{ key: 'mine', retracted: true }],
    ['entryWithoutIdentifier'],
  ]);

  sandbox.write({ 'references.bib': read(sandbox, 'references.bib').replace('34--56', '34--57') });
  expect(library.bibliographyState).toBe('foreign');
  await take();
  expect([library.bibliographyState, read(sandbox, 'references.bib')]).toEqual([
    'generated',
    expect.stringContaining('34--57'),
  ]);
});

test('works that look alike stay apart, and a key in references.bib never comes to mean another work', async () => {
  const { sandbox, library } = await startLibrary();
  const take = (file: string, text: string) => {
    sandbox.write({ [file]: text });
    return importFile(library, file, undefined, undefined);
  };
  const replies = ['pmid = 1', 'pmid = 2', 'pages = {5--6}, pmid = 3', 'pages = {7}', 'pages = {9}']
    .map((field, index) => `@article{r${index}, title = {Reply}, author = {Li, A.}, year = 2020, ${field}}`)
    .toSpliced(3, 0, '@misc{other, title = {RETRACTED: Rates}}');
  const apart = ['r0', 'r1', 'r2', 'other'];
  expect(keysOf(await take('a.bib', replies.slice(0, 4).join('\n')))).toEqual(apart);
  expect(keysOf(await take('a.bib', replies.slice(0, 4).join('\n')))).toEqual(apart);
  expect(keysOf(await take('b.bib', replies.slice(4).join('\n').replaceAll('Reply', 'Note')))).toEqual([
    'r3',
    'r4',
  ]);
  expect(library.shelf.get('other').work.retracted).toBe(true);

  const clashing = '@book{r0, title = {Another matter}, author = {Kim, B.}, year = 1999}';
  expect(codes((await take('references.bib', clashing)).problems)).toEqual([
    'keyClashes',
    'bibliographyForeign',
  ]);
  expect([read(sandbox, 'references.bib'), library.shelf.get('r0').work.title]).toEqual([clashing, 'Reply']);
  await take('references.bib', '@misc{mine, title = {Rates of growth}, doi = {10.5555/preprint}}');
  const mended = read(sandbox, 'references.bib').replace('10.5555/preprint', '10.5555/article');
  expect((await take('references.bib', mended)).problems).toEqual([]);
  expect(library.shelf.get('mine').work.doi).toBe('10.5555/article');

  // As in a clone of a repository that leaves the library out.
  rmSync(path.join(sandbox.project, 'literature'), { recursive: true });
  expect(codes((await library.importIds([PAPERS.open.doi], undefined)).problems)).toEqual([
    'bibliographyForeign',
  ]);
  expect(read(sandbox, 'references.bib')).toContain('{mine,');
});

test('RIS is read as reference managers save it', async () => {
  const { sandbox, library } = await startLibrary();
  const ris = [
    'Provider: Example',
    '',
    'TY  - JOUR',
    'AU  - Michaelis, Leonor',
    'AU  - The Example Consortium,',
    'T1  - Die Kinetik',
    '  der Invertinwirkung',
    'Y1\u00A0\u00A0– 1913/02//',
    'SP  - 333',
    'EP  - 369',
    'UR  - https://doi.org/10.5555/MM',
    'ER  -',
    '',
  ];
  sandbox.write({
    'a.ris': ris.join('\n'),
    'b.txt': Buffer.from(`\uFEFF${ris.slice(2).join('\r\n').replaceAll('  - ', ' - ')}`, 'utf16le'),
    'notes.txt': 'Read about kinetics',
  });
  const take = (file: string) => importFile(library, file, undefined, undefined);
  const [key] = keysOf(await take('a.ris'));
  expect(library.shelf.get(key).work).toMatchObject({
    doi: '10.5555/mm',
    title: 'Die Kinetik der Invertinwirkung',
    authors: [{ family: 'Michaelis', given: 'Leonor' }, { family: 'The Example Consortium' }],
    year: 1913,
    pages: '333-369',
  });
  expect(await take('b.txt')).toMatchObject({ entries: [{ key, isNew: false }], problems: [] });
  await expect(take('notes.txt')).rejects.toThrow('no BibTeX or RIS');
});

test('full text is fetched or dropped in, and can be searched', async () => {
  const { sandbox, services, library } = await startLibrary();
  const [open, eprint, closed] = keysOf(
    await library.importIds([PAPERS.open.doi, PAPERS.eprint.arxiv, PAPERS.closed.doi], undefined),
  );
  services.overrides.crossref = () => ({ status: 500, body: '' });
  expect(codes((await library.importIds([PAPERS.retracted.pmid], undefined)).problems)).toEqual([
    'partlyAsked',
  ]);
  delete services.overrides.crossref;
  const fetch = (key: string) => fetchFullText(library, key, undefined);
  expect(read(sandbox, String((await fetch(open)).fullText?.path))).toContain(
    'Methods\nGolgi membranes from 10^6 cells were incubated',
  );
  services.overrides.arxiv = (url) =>
    url.pathname.includes('pdf') ? { body: '<html>Are you a robot?' } : undefined;
  await expect(fetch(eprint)).rejects.toThrow('it is no PDF');
  delete services.overrides.arxiv;
  expect((await fetch(eprint)).fullText?.pdf).toBe(`literature/pdfs/${eprint}.pdf`);
  expect((await sandbox.json(['trace', `literature/pdfs/${eprint}.pdf`])).download).toMatchObject({
    requests: [{ url: `${services.address}/arxiv/pdf/${PAPERS.eprint.arxiv}` }],
  });
  await expect(fetch(closed)).rejects.toThrow('No source knows of an open-access copy');
  expect((await library.findInText('"RATE of run 2"')).matches).toMatchObject([
    { key: eprint, passages: [{ page: 2, match: 'rate of run 2' }] },
  ]);
  expect((await library.findInText('212 untreated')).matches).toMatchObject([
    { key: open, passages: [{ in: 'abstract' }] },
  ]);

  const { title, doi } = PAPERS.retracted;
  const withLine = (line: string) => pdf(1, `x) Tj /F 8 Tf 0 -20 Td (${line}) Tj 0 -20 Td (`);
  sandbox.write({
    'paper.pdf': withLine(`${title}. doi:${doi}.`),
    'a comment.pdf': withLine(`A comment on ${doi}`),
  });
  const drop = (file: string) => importFile(library, file, undefined, undefined);
  expect(await drop('paper.pdf')).toMatchObject({ entries: [{ title, retracted: true }], problems: [] });
  expect(await drop('a comment.pdf')).toMatchObject({
    entries: [{ title: 'a comment' }],
    problems: [{ code: 'pdfNotIdentified' }],
  });
  sandbox.write({ 'more/a comment.pdf': withLine('Another one') });
  await drop('more/a comment.pdf');
  expect(library.list(LibraryFilter.parse({ holds: 'fullText' })).matching).toBe(5);
});

test("an entry whose DOI is another work's is reported, and does not become that work", async () => {
  const { sandbox, library } = await startLibrary();
  sandbox.write({
    'a.bib': `@article{mixed, title = {Kinetics of invertase}, doi = {${PAPERS.retracted.doi}}}`,
  });
  await importFile(library, 'a.bib', undefined, undefined);
  await expect(library.refresh(['mixed'], undefined)).rejects.toThrow(
    `another work: "${PAPERS.retracted.title}"`,
  );
  expect(library.shelf.get('mixed').work).toMatchObject({ title: 'Kinetics of invertase', retracted: false });
});

test('the TeX of an entry survives macros, quotation marks and inheritance', async () => {
  const { sandbox, library } = await startLibrary();
  sandbox.write({
    'a.bib': String.raw`@string(pre = "Proc. {IEEE}")
@inproceedings{part, title = "A {"}b{"} \} c,
  d = e", crossref = {Whole}, url = {{http://example.org/a%20b}}, pages = 7}
@proceedings{whole, title = pre # " " # {M{\"u}nchen}, editor = {Li, A. and {B and C}}, year = 2001}`,
  });
  await importFile(library, 'a.bib', undefined, undefined);
  expect(library.shelf.get('part').bibtex?.fields).toEqual({
    title: String.raw`A {"}b{"} \} c, d = e`,
    url: 'http://example.org/a%20b',
    pages: '7',
    booktitle: String.raw`Proc. {IEEE} M{\"u}nchen`,
    editor: 'Li, A. and {B and C}',
    year: '2001',
  });
});
