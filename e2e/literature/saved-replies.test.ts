import { describe, expect, test } from 'vitest';
import { Resolver } from '../../main/literature/resolving.ts';
import { workOf } from '../../main/literature/works.ts';
import { DATA_FOLDERS, SavedReplies } from '../support/saved-replies.ts';
import { startLibrary } from './support.ts';

const FOLDERS = { semanticscholar: 'semantic-scholar', doi: 'doi-org' };

const saved = new SavedReplies();

/** Each source serves its files in turn, with the status that their names give, and then its scripted replies. */
async function serving(files: Record<string, string[]>) {
  const started = await startLibrary();
  for (const [source, names] of Object.entries(files)) {
    const queue = [...names];
    started.services.overrides[source] = () => {
      const name = queue.shift();
      if (!name) return undefined;
      const status = Number(/40\d/.exec(name.replace(/\d{4,}/, ''))?.[0] ?? 200);
      return { status, body: saved.read(`${FOLDERS[source] ?? source}/${name}`) };
    };
  }
  return { ...started, resolver: new Resolver(started.library.searcher(undefined), 30) };
}

async function answering(source: string, names: string[], request: object) {
  const { services, search } = await serving({ [source]: names });
  const ask = async (more = {}) => {
    const { id, works, sources } = await search({ query: 'words', sources: [source], ...request, ...more });
    return { id, works, ...sources[0], sent: services.requests.at(-1)?.url.searchParams };
  };
  return { ...(await ask()), ask };
}

describe.skipIf(!saved.folder)('replies that the services really sent', () => {
  test.each([
    ['crossref', 'search.json', 2, true],
    ['crossref', 'search-cursor.json', 20, true],
    ['crossref', 'search-select.json', 1, true],
    ['crossref', 'retraction-notice-list.json', 1, false],
    ['crossref', 'search-empty.json', 0, false],
    ['europepmc', 'search-core.json', 25, true],
    ['europepmc', 'search-lite.json', 25, true],
    ['europepmc', 'search-lite-5.json', 5, true],
    ['europepmc', 'search-by-pmid.json', 1, false],
    ['europepmc', 'search-empty.json', 0, false],
    ['arxiv', 'search.xml', 10, true],
    ['arxiv', 'id-partly-missing.xml', 1, false],
    ['arxiv', 'empty.xml', 0, false],
    ['openalex', 'list.json', 1, false],
    ['semanticscholar', 'search.json', 100, true],
    ['semanticscholar', 'search-empty.json', 0, false],
    ['pubmed', 'esearch-empty.xml', 0, false],
  ])('%s %s has %i works', async (source, name, count, hasMore) => {
    const { works, state, next } = await answering(source, [name], { limit: 5 });
    expect([state, works.length, next !== undefined]).toEqual([count ? 'found' : 'empty', count, hasMore]);
    for (const { title, abstract = '' } of works) {
      expect(title).not.toBe('');
      expect(title + abstract).not.toMatch(/<\/?(jats:|i>|p>|h4>|su[bp]>)|&(amp|lt);/);
    }
    expect(works.filter(({ retracted }) => retracted)).toEqual([]);
  });

  test.each([
    [
      'crossref',
      'work-retracted.json',
      '10.1016/S0140-6736(97)11096-0',
      { retracted: true, year: 1998, notices: [{ kind: 'correction' }, { kind: 'retraction', year: 2010 }] },
    ],
    [
      'crossref',
      'work-with-correction.json',
      '10.1371/journal.pone.0033693',
      { retracted: false, year: 2012, notices: [{ kind: 'correction' }] },
    ],
    ['crossref', 'work-small.json', '10.3892/ijo_00000353', { year: 2009, kind: 'article' }],
    ['pubmed', 'efetch-two.xml', '9997', { year: 1976, doi: expect.stringMatching(/^10\.1016/) }],
    ['pubmed', 'efetch-29106400.xml', '27797938', { year: 2017, pmcid: expect.stringMatching(/^PMC/) }],
    [
      'pubmed',
      'efetch-28775130.xml',
      '28775130',
      { year: 2018, abstract: expect.stringContaining('METHODS: ') },
    ],
    [
      'pubmed',
      'efetch-30108519.xml',
      '30108519',
      { year: 2018, title: expect.stringMatching(/Lactate Equivalent.*Maximal/) },
    ],
    [
      'pubmed',
      'efetch-with-erratum.xml',
      '35649368',
      {
        retracted: false,
        notices: [{ kind: 'correction', pmid: '35767954', doi: '10.1016/j.celrep.2022.111044' }],
      },
    ],
    ['europepmc', 'search-idlist.json', '39709209', { pmid: '39709209' }],
    [
      'arxiv',
      'id-one.xml',
      '1605.08386',
      { year: 2016, authors: [{ family: 'Stanley' }, { family: 'Windisch' }] },
    ],
    ['arxiv', 'id-old-style.xml', 'astro-ph/0601001', { arxiv: 'astro-ph/0601001', kind: 'preprint' }],
    [
      'openalex',
      'work.json',
      '10.7554/eLife.01567',
      { pmid: '24520159', venue: 'eLife', abstract: expect.stringMatching(/^\w+ \w+ \w+/) },
    ],
    ['openalex', 'work-preprint.json', '10.1101/097196', { kind: 'preprint', openAccess: true }],
    [
      'semanticscholar',
      'paper-by-doi.json',
      '10.1016/j.xgen.2025.100814',
      { pmcid: 'PMC12008803', venue: 'Cell Genomics' },
    ],
    [
      'datacite',
      'doi-zenodo.json',
      '10.5281/zenodo.48440',
      { kind: 'software', year: 2016, publisher: 'Zenodo' },
    ],
    ['datacite', 'doi-dryad.json', '10.5061/dryad.8515', { kind: 'dataset', year: 2011 }],
  ])('%s %s resolves', async (source, name, query, work) => {
    expect((await answering(source, [name], { kind: 'lookup', query })).works).toMatchObject([work]);
  });

  test.each([
    ['crossref', 'work-404.txt', 'lookup', 'empty'],
    ['openalex', 'work-404.html', 'lookup', 'empty'],
    ['datacite', 'doi-404.json', 'lookup', 'empty'],
    ['semanticscholar', 'paper-404.json', 'lookup', 'empty'],
    ['doi', 'handle-found.json', 'lookup', 'exists, but'],
    ['crossref', 'error-400.json', 'search', 'does not support field query'],
    ['crossref', 'bad-cursor-404.json', 'search', 'has nothing at'],
    ['arxiv', 'error-400.xml', 'search', 'incorrect id format'],
    ['semanticscholar', 'error-400.json', 'search', 'unknown'],
    ['pubmed', 'esummary-error.xml', 'search', 'Neither query_key nor id'],
    ['europepmc', 'error-not-open-access.xml', 'search', 'not open access'],
  ])('%s %s, to a %s, says "%s"', async (source, name, kind, said) => {
    const { state, problem } = await answering(source, [name], {
      kind,
      query: kind === 'lookup' ? '10.5555/a' : 'words',
    });
    expect(problem?.message ?? state).toContain(said);
  });

  test.each([
    ['arxiv', ['search.xml', 'search-page2.xml'], 'start', '10', 20],
    [
      'europepmc',
      ['search-lite-5.json', 'search-lite.json'],
      'cursorMark',
      expect.stringMatching(/^AoI/),
      25,
    ],
    [
      'semanticscholar',
      ['search.json', 'search-last-page.json'],
      'offset',
      '100',
      expect.toSatisfy((count) => count > 100),
    ],
    ['pubmed', ['esearch.xml', 'efetch-two.xml', 'esearch-empty.xml'], 'retstart', '20', 2],
    ['pubmed', ['esearch-paged.xml', 'efetch-two.xml', 'esearch-empty.xml'], 'retstart', '6', 2],
    ['crossref', ['search-cursor.json', 'search.json'], 'offset', '20', 22],
  ])('%s pages through %j', async (source, names, parameter, cursor, count) => {
    const { id, ask } = await answering(source, names, { limit: 5 });
    const { sent, works } = await ask({ after: id });
    expect([sent?.get(parameter), works.length]).toEqual([cursor, count]);
  });

  test('references include those that have only a title', async () => {
    const request = { kind: 'references', query: '10.2139/ssrn.2250500' };
    const { works, next } = await answering('semanticscholar', ['references.json'], request);
    expect([works.length, next]).toEqual([50, '50']);
  });

  const found = (...records: object[]) => ({ state: 'found', records });

  test.each([
    [
      { datacite: ['list.json'] },
      [{ doi: '10.5281/zenodo.3596961' }, { doi: '10.17605/osf.io/vr6nb' }],
      [
        found({ kind: 'software', year: 2020, authors: [{ family: 'Gómez' }] }),
        found({ title: 'ATom12 Particulate Iodine' }),
      ],
    ],
    [
      { pubmed: ['esummary.xml'] },
      [{ pmid: '11850928' }, { pmid: '11482001' }, { pmid: '5' }],
      [
        found({ year: 1965, authors: [{ family: 'LoPresti' }, { family: 'Hambrick', given: 'GW' }] }),
        found({ year: 2001, pages: '89-103' }),
        { state: 'absent' },
      ],
    ],
    [
      { crossref: ['retraction-notice-list.json'] },
      [{ doi: '10.1016/s0140-6736(10)60175-4' }],
      [found({ year: 2010, retracted: false })],
    ],
    [{ doi: ['ra-crossref.json'] }, [{ doi: '10.7554' }], [{ state: 'undescribed', agency: 'Crossref' }]],
    [{ doi: ['ra-datacite.json'] }, [{ doi: '10.5281' }], [{ state: 'undescribed', agency: 'DataCite' }]],
    [{ doi: ['ra-unknown.json'] }, [{ doi: '10.99999' }], [{ state: 'absent', registry: 'doi.org' }]],
    // In these two, doi.org answers about another DOI.
    [
      { crossref: ['search-empty.json', 'agency.json'], doi: ['ra-crossref.json'] },
      [{ doi: '10.1126/science.169.3946.635' }],
      [{ state: 'undescribed', agency: 'Crossref' }],
    ],
    [
      { semanticscholar: ['batch-with-null.json'], doi: ['ra-crossref.json'] },
      [{ doi: '10.5555/a' }, { doi: '10.2139/ssrn.288970' }],
      [
        { state: 'unknown' },
        found({ title: 'How Much Should We Trust Differences-in-Differences Estimates?' }),
      ],
    ],
  ])('%j resolves many at once', async (files, wanted, resolutions) => {
    expect(await (await serving(files)).resolver.resolve(wanted)).toMatchObject(resolutions);
  });

  test('PubMed is asked about the record that it finds for a DOI', async () => {
    const { services, resolver } = await serving({ pubmed: ['esearch-by-doi.json'] });
    await resolver.resolve([{ doi: '10.1016/s0140-6736(97)11096-0' }]);
    expect(services.requests.flatMap(({ url }) => url.searchParams.get('id') ?? [])).toEqual(['9500320']);
  });

  test.each([
    ['match.json', 'Mining Association Rules Between Sets of Items in Large Databases', 'found'],
    ['match.json', 'Mining association rules', 'absent'],
    ['match-404.json', 'Anything', 'absent'],
  ])('by %s, "%s" is %s', async (name, title, state) => {
    const { resolver } = await serving({ semanticscholar: [name] });
    expect(await resolver.findByTitle(workOf({ title }))).toMatchObject({ state });
  });

  test('none was left out, but those that the connectors of data read', () => {
    expect(saved.unread((folder) => !DATA_FOLDERS.includes(folder))).toEqual([]);
  });
});
