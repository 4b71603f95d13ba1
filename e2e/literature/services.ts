// Synthetic: these works do not exist, and the replies are written from each service's documentation.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Api } from '../../shared/api/contract.ts';
import { LiteratureSourceId } from '../../shared/domain/source.ts';
import { pdf } from '../support/document-fixtures.ts';

interface Paper {
  title: string;
  year: number;
  doi?: string;
  pmid?: string;
  pmcid?: string;
  arxiv?: string;
  abstract?: string;
  retractedBy?: string;
  isPreprint?: boolean;
}

export const PAPERS = {
  open: {
    title: 'Puromycin raises the maximum rate of an α-galactosyltransferase',
    year: 2019,
    doi: '10.5555/open.1',
    pmid: '900000001',
    pmcid: 'PMC900000001',
    abstract: 'Treated cells reached 212 counts per minute, against 160 in untreated ones (p<0.01 and n>3).',
  },
  retracted: {
    title: 'Puromycin doubles every rate',
    year: 2015,
    doi: '10.5555/retracted.2',
    pmid: '900000002',
    retractedBy: '10.5555/notice.2',
  },
  closed: {
    title: 'Rates & ratios: 100% of puromycin in {TeX}_form \\input{x}, CO₂, 5′ and Na⁺',
    year: 2008,
    doi: '10.5555/closed.3',
  },
  eprint: { title: 'The rate of run 1', year: 2023, arxiv: '2301.00001', abstract: 'A puromycin model.' },
  preprint: {
    title: 'Puromycin in single cells',
    year: 2026,
    doi: '10.64898/2026.01.02.000001',
    isPreprint: true,
  },
} satisfies Record<string, Paper>;
export const DATA_SET = '10.5555/data.4';

const AUTHORS = [
  ['First', 'Author'],
  ['Sécond', 'van Writer'],
];
const VENUE = 'Journal of Synthetic Examples';
const ALL: Paper[] = Object.values(PAPERS);

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}

const MISSING = { status: 404, body: 'Resource not found.' };

const xml = (text = '') => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Those with all the words of a query, or with an identifier that it holds. */
function found(papers: Paper[], query: string | null): Paper[] {
  const text = query ?? '';
  const named = papers.filter(({ doi, pmid, pmcid, arxiv }) =>
    [doi, pmid, pmcid, arxiv].some((id) => id && text.includes(id)),
  );
  const words = text
    .replaceAll(/ AND SRC:.*|all:|AND|[()]/g, '')
    .toLowerCase()
    .split(' ');
  return named.length > 0
    ? named
    : papers.filter(({ title, abstract }) =>
        words.every((word) => `${title} ${abstract}`.toLowerCase().includes(word)),
      );
}

function pageOf(papers: Paper[], start: unknown, size: unknown): Paper[] {
  return papers.slice(Number(start) || 0, (Number(start) || 0) + Number(size));
}

const crossref = (paper: Paper) => ({
  DOI: paper.doi,
  type: paper.isPreprint ? 'posted-content' : 'journal-article',
  title: [xml(paper.title).replace('maximum', '<i>maximum</i>')],
  author: AUTHORS.map(([given, family]) => ({ given, family })),
  issued: { 'date-parts': [[paper.year]] },
  'container-title': paper.isPreprint ? [] : [VENUE],
  volume: '12',
  page: '34-56',
  'is-referenced-by-count': 2030 - paper.year,
  'updated-by': paper.retractedBy && [
    { DOI: paper.retractedBy, type: 'retraction', updated: { 'date-parts': [[2017]] } },
  ],
});

const pubmed = (paper: Paper) => `<PubmedArticle><MedlineCitation><PMID>${paper.pmid}</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>${paper.year} Jan-Feb</MedlineDate></PubDate></JournalIssue><Title>${VENUE}</Title></Journal>
<ArticleTitle>${xml(paper.title)}.</ArticleTitle><Abstract><AbstractText>${xml(paper.abstract)}</AbstractText></Abstract>
<AuthorList><Author><LastName>Author</LastName><ForeName>First</ForeName></Author></AuthorList>
<PublicationTypeList><PublicationType>${paper.retractedBy ? 'Retracted Publication' : 'Journal Article'}</PublicationType></PublicationTypeList>
</Article></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">${paper.doi?.toUpperCase()}</ArticleId></ArticleIdList></PubmedData></PubmedArticle>`;

const summary = (paper: Paper) => `<DocSum><Id>${paper.pmid}</Id><Item Name="PubDate">${paper.year} Jan</Item>
<Item Name="AuthorList"><Item Name="Author">Author F</Item><Item Name="Author">van Writer S</Item></Item>
<Item Name="Title">${xml(paper.title)}.</Item><Item Name="DOI">${paper.doi}</Item>
<Item Name="PubTypeList"><Item Name="PubType">${paper.retractedBy ? 'Retracted Publication' : 'Journal Article'}</Item></Item></DocSum>`;

const europepmc = (paper: Paper) => ({
  id: paper.pmid ?? 'PPR1',
  source: paper.isPreprint ? 'PPR' : 'MED',
  doi: paper.doi,
  pmid: paper.pmid,
  pmcid: paper.pmcid,
  title: xml(paper.title),
  authorString: 'Author F, van Writer S.',
  pubYear: String(paper.year),
  abstractText: paper.abstract,
  isOpenAccess: paper.pmcid ? 'Y' : 'N',
});

const ARTICLE = `<article><front><article-meta><title-group><article-title>${PAPERS.open.title}</article-title></title-group></article-meta></front>
<body><sec><title>Methods</title><p>Golgi membranes from 10<sup>6</sup> cells were <italic>incubated</italic> for an hour.</p></sec></body></article>`;

const arxiv = (
  paper: Paper,
) => `<entry><id>http://arxiv.org/abs/${paper.arxiv}v2</id><title>${paper.title}</title>
<summary>${paper.abstract}</summary><published>${paper.year}-01-02T00:00:00Z</published><author><name>Sécond van Writer</name></author></entry>`;

const openalex = (paper: Paper) => ({
  id: `https://openalex.org/W${ALL.indexOf(paper) + 1}`,
  doi: `https://doi.org/${paper.doi ?? `10.48550/arxiv.${paper.arxiv}`}`,
  title: xml(paper.title),
  publication_year: paper.year,
  is_retracted: Boolean(paper.retractedBy),
});

const semanticscholar = (paper: Paper) => ({
  paperId: `s${ALL.indexOf(paper)}`,
  externalIds: { DOI: paper.doi, ArXiv: paper.arxiv },
  title: xml(paper.title),
  year: paper.year,
});

/** A paper cites every older one. */
function linked(to: Paper | undefined, direction: string): Paper[] {
  return ALL.filter(({ year }) => to && (direction === 'references' ? year < to.year : year > to.year));
}

const ANSWERS: Record<LiteratureSourceId, (path: string, query: URLSearchParams) => Answer> = {
  crossref(path, query) {
    const papers = found(
      ALL.filter(({ doi }) => doi),
      query.get('query') ??
        query.get('filter') ??
        query.get('query.bibliographic')?.split(' ', 2).join(' ') ??
        path,
    );
    if (path !== '/works') return papers[0] ? { body: { message: crossref(papers[0]) } } : MISSING;
    const items = pageOf(papers, query.get('offset'), query.get('rows')).map(crossref);
    return { body: { message: { 'total-results': papers.length, items } } };
  },
  pubmed(path, query) {
    const papers = found(
      ALL.filter(({ pmid }) => pmid),
      query.get('term') ?? query.get('id'),
    );
    if (path.includes('esummary')) {
      return { body: `<eSummaryResult>${papers.map(summary).join('')}</eSummaryResult>` };
    }
    if (query.get('retmode') === 'json') {
      return { body: { esearchresult: { idlist: papers.map(({ pmid }) => pmid) } } };
    }
    if (query.has('id')) {
      return { body: `<PubmedArticleSet>${papers.map(pubmed).join('')}</PubmedArticleSet>` };
    }
    const ids = pageOf(papers, query.get('retstart'), query.get('retmax')).map(
      ({ pmid }) => `<Id>${pmid}</Id>`,
    );
    return {
      body: `<eSearchResult><Count>${papers.length}</Count><IdList>${ids.join('')}</IdList></eSearchResult>`,
    };
  },
  europepmc(path, query) {
    if (path.endsWith('/fullTextXML')) return path.includes(PAPERS.open.pmcid) ? { body: ARTICLE } : MISSING;
    const wantsPreprints = query.get('query')?.includes('SRC:PPR');
    const papers = found(
      ALL.filter(({ pmid, isPreprint }) => isPreprint ?? (pmid && !wantsPreprints)),
      query.get('query'),
    );
    const result = pageOf(papers, query.get('cursorMark'), query.get('pageSize')).map(europepmc);
    const end = (Number(query.get('cursorMark')) || 0) + result.length;
    return {
      body: {
        hitCount: papers.length,
        nextCursorMark: end < papers.length ? String(end) : undefined,
        resultList: { result },
      },
    };
  },
  datacite(path, query) {
    const creators = [{ name: 'The Example Consortium, and friends', nameType: 'Organizational' }];
    const attributes = {
      doi: DATA_SET,
      titles: [{ title: 'Raw rates' }],
      creators,
      publicationYear: 2020,
      publisher: 'Example Archive',
      types: { resourceTypeGeneral: 'Dataset' },
    };
    if (path === '/dois') {
      return { body: { data: query.get('ids')?.includes(DATA_SET) ? [{ attributes }] : [] } };
    }
    return path.endsWith(DATA_SET) ? { body: { data: { attributes } } } : MISSING;
  },
  biorxiv(path) {
    const { doi, title } = PAPERS.preprint;
    if (!path.includes(`/medrxiv/${doi}/`)) {
      return { body: { messages: [{ status: 'no posts found' }], collection: [] } };
    }
    const version = (number: string, published: string) => ({
      doi,
      title,
      authors: 'Author, F.; van Writer, S.',
      date: '2026-01-02',
      version: number,
      abstract: `Version ${number}.`,
      published,
    });
    return {
      body: {
        messages: [{ status: 'ok' }],
        collection: [version('1', 'NA'), version('2', '10.5555/journal.5')],
      },
    };
  },
  arxiv(path, query) {
    if (path.startsWith('/pdf/')) return { body: pdf(2) };
    const papers = found([PAPERS.eprint], query.get('search_query') ?? query.get('id_list'));
    return {
      body: `<feed><opensearch:totalResults>${papers.length}</opensearch:totalResults>${papers.map(arxiv).join('')}</feed>`,
    };
  },
  openalex(path, query) {
    const [relation, number] = query.get('filter')?.split(':W') ?? [];
    const papers = relation
      ? linked(ALL[Number(number) - 1], relation === 'cites' ? 'citations' : 'references')
      : found(ALL, query.get('search') ?? path);
    if (path !== '/works') {
      return papers[0] ? { body: openalex(papers[0]) } : { status: 404, body: '<!doctype html>Not Found' };
    }
    const results = pageOf(
      papers,
      (Number(query.get('page')) - 1) * Number(query.get('per_page')),
      query.get('per_page'),
    );
    return { body: { meta: { count: papers.length }, results: results.map(openalex) } };
  },
  semanticscholar(path, query) {
    const direction = /(references|citations)$/.exec(path)?.[0];
    const matching = found(ALL, query.get('query') ?? path);
    if (path.endsWith('/batch')) return { status: 400, body: { error: 'No valid paper ids given' } };
    if (path.endsWith('/match')) {
      return matching[0] ? { body: { data: [semanticscholar(matching[0])] } } : MISSING;
    }
    if (!query.has('limit')) return matching[0] ? { body: semanticscholar(matching[0]) } : MISSING;
    const papers = direction ? linked(matching[0], direction) : matching;
    const data = pageOf(papers, query.get('offset'), query.get('limit')).map(semanticscholar);
    const end = Number(query.get('offset')) + data.length;
    const next = end < papers.length ? end : undefined;
    const field = direction === 'references' ? 'citedPaper' : 'citingPaper';
    return {
      body: direction
        ? { next, data: data.map((paper) => ({ [field]: paper })) }
        : { total: papers.length, next, data },
    };
  },
  doi(path) {
    const exists = (doi: string) => doi.includes('undescribed') || ALL.some((paper) => paper.doi === doi);
    if (!path.startsWith('/ra/')) {
      return exists(path) ? { body: { responseCode: 1 } } : { status: 404, body: { responseCode: 100 } };
    }
    const dois = path.slice('/ra/'.length).split(',');
    return {
      body: dois.map((DOI) => (exists(DOI) ? { DOI, RA: 'mEDRA' } : { DOI, status: 'DOI does not exist' })),
    };
  },
};

/** Returns undefined to answer as usual, once it has resolved. To break a reply, it writes to `response` and never resolves. */
type Override = (url: URL, response: ServerResponse) => Answer | undefined | Promise<Answer | undefined>;

/** Every literature service, on one port of loopback. */
export class ScriptedServices implements Disposable {
  readonly overrides: Partial<Record<LiteratureSourceId, Override>> = {};
  readonly requests: { source: string; url: URL; headers: object }[] = [];
  readonly #server = createServer((request, response) => {
    const [, source = '', rest = ''] = /^\/(\w+)(.*)/.exec(request.url ?? '') ?? [];
    const url = new URL(rest, this.address);
    this.requests.push({ source, url, headers: request.headers });
    void this.#answer(source as LiteratureSourceId, url, response);
  });

  static async start(): Promise<ScriptedServices> {
    const services = new ScriptedServices();
    await once(services.#server.listen(0, '127.0.0.1'), 'listening');
    return services;
  }

  get address(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  get mirrors(): { sourceId: LiteratureSourceId; mirror: string }[] {
    return LiteratureSourceId.options.map((sourceId) => ({
      sourceId,
      mirror: `${this.address}/${sourceId}`,
    }));
  }

  async standInFor(api: Api): Promise<void> {
    for (const change of this.mirrors) await api.sources.change(change);
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
  }

  async #answer(source: LiteratureSourceId, url: URL, response: ServerResponse): Promise<void> {
    const {
      status = 200,
      headers,
      body,
    } = (await this.overrides[source]?.(url, response)) ??
    ANSWERS[source](decodeURIComponent(url.pathname), url.searchParams);
    response
      .writeHead(status, headers)
      .end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
  }
}
