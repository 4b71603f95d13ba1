import { z } from 'zod';
import type { Author } from '../../../shared/domain/work.ts';
import type { Xml } from '../../inspect/documents/xml.ts';
import { plainText } from '../../sources/plain-text.ts';
import { jsonOf } from '../../sources/replies.ts';
import { type Draft, yearIn } from '../works.ts';
import { type Ask, type Index, medlineNotices, nextOffset, type Page } from './index.ts';
import { wordsOf, xmlOf } from './xml.ts';

const ROUTE = '/entrez/eutils';
const COMMON = { db: 'pubmed', retmode: 'xml', tool: 'benchtop' };

function authorsOf(list: Xml | undefined): Author[] {
  return (list?.all('Author') ?? []).map((author) => ({
    family: wordsOf(author, 'LastName') ?? wordsOf(author, 'CollectiveName') ?? '',
    given: wordsOf(author, 'ForeName'),
  }));
}

function abstractOf(parent: Xml | undefined): string {
  const parts = parent?.at('Abstract')?.all('AbstractText') ?? [];
  return parts.map((part) => [part.attributes.Label, wordsOf(part)].filter(Boolean).join(': ')).join(' ');
}

/** By their exact place, since a reference list holds other papers' ids. */
function idsOf(data: Xml | undefined): Draft {
  const idOf = (type: string): string | undefined =>
    wordsOf(data?.at('ArticleIdList')?.children.find(({ attributes }) => attributes.IdType === type));
  return { doi: idOf('doi'), pmcid: idOf('pmc') };
}

function articleOf(record: Xml): Draft {
  const citation = record.at('MedlineCitation');
  const article = citation?.at('Article');
  const issue = article?.at('Journal', 'JournalIssue');
  const types = article?.at('PublicationTypeList')?.children.map((type) => wordsOf(type)) ?? [];
  const links = (citation?.at('CommentsCorrectionsList')?.children ?? []).map((link) => ({
    type: link.attributes.RefType,
    pmid: wordsOf(link, 'PMID'),
    reference: wordsOf(link, 'RefSource'),
  }));
  return {
    ...idsOf(record.at('PubmedData')),
    pmid: wordsOf(citation, 'PMID'),
    title: wordsOf(article, 'ArticleTitle')?.replace(/\.$/, ''),
    authors: authorsOf(article?.at('AuthorList')),
    year: yearIn(wordsOf(issue, 'PubDate')),
    kind: types.includes('Preprint') ? 'preprint' : 'article',
    venue: wordsOf(article, 'Journal', 'Title'),
    volume: wordsOf(issue, 'Volume'),
    issue: wordsOf(issue, 'Issue'),
    pages: wordsOf(article, 'Pagination', 'MedlinePgn'),
    abstract: abstractOf(article),
    notices: medlineNotices(links, types),
  };
}

function bookOf(record: Xml): Draft {
  const document = record.at('BookDocument');
  const [book, chapter] = [document?.at('Book'), wordsOf(document, 'ArticleTitle')];
  return {
    ...idsOf(record.at('PubmedBookData')),
    pmid: wordsOf(document, 'PMID'),
    title: chapter ?? wordsOf(book, 'BookTitle'),
    authors: authorsOf(document?.at('AuthorList') ?? book?.at('AuthorList')),
    year: yearIn(wordsOf(book, 'PubDate')),
    kind: chapter ? 'chapter' : 'book',
    venue: chapter && wordsOf(book, 'BookTitle'),
    publisher: wordsOf(book, 'Publisher', 'PublisherName'),
    abstract: abstractOf(document),
  };
}

/** It leaves out an id that it does not know, and says nothing. */
function fetchRecords(ask: Ask, ids: string[]): Promise<Page> {
  return ask({
    path: `${ROUTE}/efetch.fcgi`,
    query: { ...COMMON, id: ids.join(',') },
    megabytes: 30,
    read(reply) {
      const set = xmlOf(reply, 'PubmedArticleSet');
      const works = [...set.all('PubmedArticle').map(articleOf), ...set.all('PubmedBookArticle').map(bookOf)];
      return { works: works.sort((a, b) => ids.indexOf(a.pmid ?? '') - ids.indexOf(b.pmid ?? '')) };
    },
  });
}

function summaryOf(summary: Xml): Draft {
  const item = (name: string, parent = summary): Xml | undefined =>
    parent.children.find(({ attributes }) => attributes.Name === name);
  const listed = (name: string): string[] =>
    item(name)?.children.flatMap((each) => wordsOf(each) ?? []) ?? [];
  const ids = item('ArticleIds');
  return {
    pmid: wordsOf(summary, 'Id'),
    doi: wordsOf(item('DOI') ?? (ids && item('doi', ids))),
    title: plainText(wordsOf(item('Title')) ?? '').replace(/\.$/, ''),
    authors: listed('AuthorList').map((name) => {
      const [, family = name, given] = /^(.+?) (\p{Lu}{1,4})(?: (?:Jr|Sr|\d\w\w))?$/u.exec(name) ?? [];
      return { family, given };
    }),
    year: yearIn(wordsOf(item('PubDate'))),
    kind: listed('PubTypeList').includes('Preprint') ? 'preprint' : 'article',
    venue: wordsOf(item('FullJournalName')),
    volume: wordsOf(item('Volume')),
    issue: wordsOf(item('Issue')),
    pages: wordsOf(item('Pages')),
    notices: medlineNotices([], listed('PubTypeList')),
  };
}

/** A tenth of the size of whole records. For an id that it does not know, it adds an error to the others' summaries. */
function fetchSummaries(ask: Ask, ids: string[]): Promise<Page> {
  return ask({
    path: `${ROUTE}/esummary.fcgi`,
    query: { ...COMMON, id: ids.join(',') },
    read: (reply) => ({
      works: xmlOf(reply, 'eSummaryResult', /cannot get document summary/)
        .all('DocSum')
        .map(summaryOf),
    }),
  });
}

const Hits = z.object({ esearchresult: z.object({ idlist: z.array(z.string()) }) });

function pmidsOf(ask: Ask, dois: string[]): Promise<string[]> {
  const term = dois.map((doi) => `"${doi.replaceAll('"', '')}"[doi]`).join(' OR ');
  return ask({
    path: `${ROUTE}/esearch.fcgi`,
    // A few DOIs have two records.
    query: { ...COMMON, retmode: 'json', term, retmax: dois.length * 2 },
    read: (reply) => Hits.parse(jsonOf(reply)).esearchresult.idlist,
  });
}

export const pubmed: Index = {
  async search(ask, term, paging) {
    const result = await ask({
      path: `${ROUTE}/esearch.fcgi`,
      query: { ...COMMON, term, sort: 'relevance', retmax: paging.limit, retstart: paging.cursor },
      read: (reply) => xmlOf(reply, 'eSearchResult'),
    });
    const ids = result.at('IdList')?.children.flatMap((id) => wordsOf(id) ?? []) ?? [];
    const total = Number(wordsOf(result, 'Count')) || 0;
    return {
      ...(ids.length > 0 ? await fetchRecords(ask, ids) : { works: [] }),
      total,
      next: nextOffset(paging, ids.length, total),
      understoodAs: wordsOf(result, 'QueryTranslation'),
    };
  },

  lookUp: (ask, { pmid }) => (pmid ? fetchRecords(ask, [pmid]) : undefined),

  async lookUpMany(ask, wanted) {
    const dois = wanted.flatMap(({ doi }) => doi ?? []);
    const pmids = [
      ...wanted.flatMap(({ pmid }) => pmid ?? []),
      ...(dois.length > 0 ? await pmidsOf(ask, dois) : []),
    ];
    return pmids.length > 0 ? fetchSummaries(ask, [...new Set(pmids)]) : { works: [] };
  },
};
