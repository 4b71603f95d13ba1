import { Problem } from '../../../shared/problems/problem.ts';
import type { Xml } from '../../inspect/documents/xml.ts';
import { authorOf, type Draft, yearIn } from '../works.ts';
import { type Ask, type Index, nextOffset, type Page, type Paging } from './index.ts';
import { wordsOf, xmlOf } from './xml.ts';

const OWN_SYNTAX = /\b(ti|au|abs|co|jr|cat|rn|all|submittedDate):/;
/** Not "withdrawn from the conference", nor "replaces a withdrawn paper". */
const WITHDRAWN = /^withdrawn\b(?! from)|\bthis \w+ (has been|is|was) withdrawn\b(?! from)/i;
const STOP_WORDS = /^(a|an|and|are|as|at|by|for|in|is|it|of|on|or|the|to|with)$/;

function draftOf(entry: Xml): Draft {
  const isWithdrawn = WITHDRAWN.test(wordsOf(entry, 'comment') ?? '');
  return {
    arxiv: wordsOf(entry, 'id'),
    // With the DOI it would be merged with the journal's article, which may well stand.
    doi: isWithdrawn ? undefined : wordsOf(entry, 'doi')?.split(' ')[0],
    title: wordsOf(entry, 'title'),
    authors: entry.all('author').map((author) => authorOf(wordsOf(author, 'name') ?? '')),
    year: yearIn(wordsOf(entry, 'published')),
    kind: 'preprint',
    venue: 'arXiv',
    abstract: wordsOf(entry, 'summary'),
    notices: isWithdrawn ? [{ kind: 'withdrawal' }] : [],
  };
}

/** Bare words would be joined by OR. */
function queryOf(typed: string): string {
  if (OWN_SYNTAX.test(typed)) return typed;
  const terms = (typed.match(/"[^"]+"|[\p{L}\p{N}][\p{L}\p{N}.-]*/gu) ?? []).filter(
    (term) => !STOP_WORDS.test(term),
  );
  const joined = terms.map((term) => (/^(AND|OR|NOT)$/.test(term) ? term : `all:${term}`)).join(' AND ');
  return (
    joined.replaceAll(/ AND (AND|OR) AND /g, ' $1 ').replaceAll(' AND NOT AND ', ' ANDNOT ') || `all:${typed}`
  );
}

function fetchFeed(ask: Ask, query: Record<string, string>, paging: Paging): Promise<Page> {
  return ask({
    path: '/api/query',
    query: { ...query, start: paging.cursor, max_results: paging.limit },
    read(reply) {
      const feed = xmlOf(reply, 'feed');
      const [entries, total] = [feed.all('entry'), Number(wordsOf(feed, 'totalResults')) || 0];
      if (wordsOf(entries[0], 'id')?.includes('/api/errors')) {
        throw new Problem('sourceRefused', { name: 'arXiv', detail: wordsOf(entries[0], 'summary') ?? '' });
      }
      // It sometimes sends an empty page in error.
      if (entries.length === 0 && total > Number(paging.cursor ?? 0)) throw new Error('the page is empty');
      return { works: entries.map(draftOf), total, next: nextOffset(paging, entries.length, total) };
    },
  });
}

export const arxiv: Index = {
  search: async (ask, typed, paging) => ({
    ...(await fetchFeed(ask, { search_query: queryOf(typed), sortBy: 'relevance' }, paging)),
    understoodAs: queryOf(typed),
  }),

  lookUp: (ask, { arxiv: id }) =>
    id ? fetchFeed(ask, { id_list: id }, { limit: 1, cursor: undefined }) : undefined,

  lookUpMany(ask, wanted) {
    const ids = wanted.flatMap(({ arxiv: id }) => id ?? []);
    if (ids.length === 0) return undefined;
    return fetchFeed(ask, { id_list: ids.join(',') }, { limit: ids.length, cursor: undefined });
  },
};
