import { expect, test } from 'vitest';
import { Source } from '../../main/inspect/source.ts';
import { readCitedEntries } from '../../main/review/checks/citations/cited-entries.ts';
import { checkCitations } from '../../main/review/checks/citations/citations.ts';
import { DATA_SET, PAPERS } from '../literature/services.ts';
import { startLibrary } from '../literature/support.ts';
import { subjectOf } from './subject.ts';

const { open, closed, retracted, eprint } = PAPERS;
const entry = (key: string, { title, year, ...ids }) =>
  `@article{${key},\n title = {${title}}, author = {Author, F. and van Writer, S.}, year = ${year},\n ${['doi', 'pmid'].map((name) => (ids[name] ? `${name} = {${ids[name]}},` : '')).join(' ')}\n}\n`;

async function start() {
  const started = await startLibrary();
  const review = async (files: Record<string, string>, { offline = false, pages = [] as string[] } = {}) => {
    const readers = {
      async run(target, job, { keys }) {
        if (job === 'pdfPages') return pages;
        using source = new Source(target);
        return readCitedEntries(source, keys);
      },
    };
    const library = started.open();
    const more = {
      readers,
      shelf: library.shelf,
      searcher: offline ? undefined : library.searcher(undefined),
    };
    return await checkCitations(await subjectOf(files, more, started.sandbox));
  };
  const checks = async (...request: Parameters<typeof review>) =>
    (await review(...request)).map(({ check, severity }) => `${check.replace('citation.', '')} ${severity}`);
  return { ...started, review, checks };
}

test('each fault of an entry is exactly one finding', async () => {
  const { checks, review } = await start();
  const on = (bibliography: string) =>
    checks({ 'a.md': 'It is so [@a]. And so [@a].', 'a.bib': bibliography });
  const changes = [
    [{}, []],
    [{ title: 'PUROMYCIN raises the maximum rate of an $\\alpha$-galactosyl{t}ransferase.', year: 2018 }, []],
    [{ doi: '10.5555/open.7' }, ['unresolved error']],
    [{ doi: '10.55/open.1' }, ['unresolved error']],
    [{ doi: retracted.doi }, ['mismatch error']],
    [{ pmid: '77' }, ['unresolved error']],
    [{ year: 2009 }, ['mismatch warning']],
    [retracted, ['retracted error']],
    [{ doi: '10.5555/undescribed', pmid: undefined }, ['unchecked note']],
    [{ doi: undefined, pmid: undefined }, []],
    [{ ...retracted, doi: undefined, pmid: undefined }, ['retracted error']],
    [{ title: 'Puromycin cures all known ills', doi: undefined, pmid: undefined }, ['unresolved warning']],
  ] as const;
  for (const [change, expected] of changes) {
    expect(await on(entry('a', { ...open, ...change })), JSON.stringify(change)).toEqual(expected);
  }
  const bibliography = entry('b', open) + entry('a', { ...open, doi: retracted.doi });
  expect(await review({ 'a.md': '[@a]', 'a.bib': bibliography })).toMatchObject([
    { place: { path: 'a.bib', line: 5 }, message: expect.stringContaining(retracted.title) },
  ]);
  expect(await checks({ 'a.md': 'It was later retracted [@a].', 'a.bib': entry('a', retracted) })).toEqual([
    'retracted note',
  ]);
});

test('a missing key, and a missing or malformed bibliography, are findings', async () => {
  const { checks, review } = await start();
  expect(await checks({ 'a.md': '[@a; @b]' })).toEqual(['bibliography error']);
  expect(await checks({ 'a.tex': '\\cite{a,b}\\bibliography{gone}' })).toEqual(['bibliography error']);
  expect(
    await checks({
      'a.tex': '\\cite{a,b}\\begin{thebibliography}{9}\\bibitem{a} Mine.\\end{thebibliography}',
    }),
  ).toEqual(['key error']);
  for (const [bibliography, expected] of [
    [entry('A', open), 'Write `A`'],
    [`% ${entry('a', open).replaceAll('\n', ' ')}\n${entry('b', open)}`, 'has no entry `a`'],
    [entry('a', open) + entry('a', open), 'Two entries'],
    [`@book{b, title = {Cut\n${entry('a', open)}`, '`b` lacks a closing brace'],
    ['@book{a, title = {A} year = 1}', '`a` cannot be read'],
    ['Sign in', 'holds no entry'],
  ]) {
    expect(await review({ 'a.md': '[@a]', 'a.bib': bibliography })).toMatchObject([
      { message: expect.stringContaining(expected) },
    ]);
  }
  const hayagriva = `a:\n  type: article\n  title: Something else entirely\n  serial-number: { doi: ${open.doi} }`;
  expect(await checks({ 'a.typ': '@a\n#bibliography("b.yml")', 'b.yml': hayagriva })).toEqual([
    'mismatch error',
  ]);
  const csl = JSON.stringify([
    { id: 'a', title: open.title, DOI: open.doi, issued: { 'date-parts': [[2001]] } },
  ]);
  expect(await checks({ 'a.md': '---\nbibliography: b.json\n---\n[@a]', 'b.json': csl })).toEqual([
    'mismatch warning',
  ]);
});

test('what could not be asked is not checked, and the library still speaks', async () => {
  const { checks, services, library } = await start();
  const files = { 'a.md': '[@a; @b]', 'a.bib': entry('a', open) + entry('b', retracted) };
  expect(await checks(files, { offline: true })).toEqual(['unchecked note']);
  services.overrides.crossref = () => ({ status: 500, body: '' });
  expect(await checks(files)).toEqual(['retracted error', 'unchecked note']);
  delete services.overrides.crossref;

  await library.importIds([open.doi, retracted.doi], undefined);
  services[Symbol.dispose]();
  expect(await checks(files)).toEqual(['retracted error', 'unchecked note']);
  const edited = {
    'a.md': '[@author2019puromycin]',
    'references.bib': entry('author2019puromycin', { ...open, doi: closed.doi }),
  };
  expect(await checks(edited, { offline: true })).toEqual(['mismatch error', 'unchecked note']);
});

test('identifiers in prose and in typed references are resolved, across the lines of a PDF', async () => {
  const { checks, review } = await start();
  const prose = `Data (doi:${DATA_SET}), arXiv:${eprint.arxiv}v2, PMID: ${open.pmid} and ${open.pmcid}. See [it](https://doi.org/${open.doi}) or https://example.org/10.5555/open.1v2.full, of 10.5000/ day.`;
  expect(await checks({ 'a.md': prose })).toEqual([]);
  expect(await checks({ 'a.md': 'See 10.5555/typo, and again 10.5555/typo.' })).toEqual(['unresolved error']);
  const list = (doi: string) =>
    `# References\n\n1. Author F (2019). ${open.title}. https://doi.org/${doi}\n2. Author F, J. Synth. Ex. 12, 34 (2008). ${closed.doi}`;
  expect(await checks({ 'a.md': list(open.doi) })).toEqual([]);
  expect(await checks({ 'a.md': `${list(retracted.doi)}\n3. Nobody (1999). A book.` })).toEqual([
    'mismatch error',
    'unchecked note',
  ]);
  const page = `References\n[1] F. Author, ${open.title}, 2019, doi: 10.5555/\nop\nen.1.\n[2] F. Author, 2008, doi: ${closed.doi}\nAccessed today, doi: 10.5555/typo`;
  expect(await review({ 'a.pdf': '' }, { pages: [page] })).toMatchObject([
    { check: 'citation.unresolved', place: { page: 1, line: 6 } },
  ]);
});

test('a hundred references take a few requests', async () => {
  const { checks, services } = await start();
  const keys = Array.from({ length: 100 }, (_, index) => `k${index}`);
  const bibliography = keys
    .map((key) => entry(key, { title: key, year: 2000, doi: `10.5555/${key}` }))
    .join('');
  expect(
    await checks({ 'a.md': keys.map((key) => `[@${key}]`).join(' '), 'a.bib': bibliography }),
  ).toHaveLength(100);
  const counts = Object.values(Object.groupBy(services.requests, ({ source }) => source)).map(
    ({ length }) => length,
  );
  expect(counts).toEqual([3, 3, 3, 3]);
});

test('a quotation must occur in the stored text', async () => {
  const { checks, library, sandbox } = await start();
  const [{ key }] = (await library.importIds([open.doi], undefined)).entries;
  const on = (text: string) => checks({ 'a.md': text.replaceAll('KEY', `[@${key}]`) });
  expect(await on('They found that "treated cells reached 212 counts" KEY.')).toEqual([]);
  expect(await on('They used “membranes from a million cells” KEY.')).toEqual(['unchecked note']);
  sandbox.write({ 'text.txt': 'We took mem-\nbranes from a million cells, and warmed them.' });
  library.change(key, (held) => ({ ...held, fullText: { path: 'text.txt', time: held.addedAt } }));
  expect(
    await on('They used “membranes from … cells” KEY, the "usual way". We say "it works for us".'),
  ).toEqual([]);
  expect(await on('They used “membranes from a billion cells.” KEY')).toEqual(['quotation error']);
  expect(await on('As KEY says:\n\n> We took membranes from a billion cells.')).toEqual(['quotation error']);
  expect(await on('> We took membranes from a million cells. — Author KEY')).toEqual([]);
});
