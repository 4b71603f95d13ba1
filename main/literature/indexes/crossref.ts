import { z } from 'zod';
import type { Notice, WorkKind } from '../../../shared/domain/work.ts';
import { jsonOf } from '../../sources/replies.ts';
import { doiOf, inPath } from '../identifiers.ts';
import type { Draft } from '../works.ts';
import {
  Count,
  type Ask,
  type Index,
  listOf,
  Marked,
  maybe,
  nextOffset,
  type Page,
  Plain,
  unlessLacking,
} from './index.ts';

const KINDS: Record<string, WorkKind> = {
  'journal-article': 'article',
  'posted-content': 'preprint',
  'proceedings-article': 'proceedings',
  'book-chapter': 'chapter',
  book: 'book',
  monograph: 'book',
  'edited-book': 'book',
  dissertation: 'thesis',
  report: 'report',
  dataset: 'dataset',
};

const NOTICES: [RegExp, Notice['kind']][] = [
  [/^retraction$/, 'retraction'],
  [/^(withdrawal|removal)$/, 'withdrawal'],
  [/concern|partial.retraction/, 'concern'],
  [/^(correction|corrigendum|erratum|addendum|clarification)$/, 'correction'],
];

const Dated = z
  .object({ 'date-parts': z.array(z.array(z.int().nullable())) })
  .transform((date) => date['date-parts'][0]?.[0] ?? undefined)
  .optional()
  .catch(undefined);
const Person = z.object({ family: Marked, given: Marked, name: Marked });

const Item = z.object({
  DOI: z.string(),
  type: Plain,
  title: listOf(Marked),
  subtitle: listOf(Marked),
  author: listOf(Person),
  editor: listOf(Person),
  issued: Dated,
  'published-print': Dated,
  'container-title': listOf(Marked),
  institution: listOf(z.object({ name: Marked })),
  volume: Plain,
  issue: Plain,
  page: Plain,
  'article-number': Plain,
  publisher: Marked,
  abstract: Marked,
  'is-referenced-by-count': Count,
  'updated-by': listOf(z.object({ DOI: Plain, type: Plain, updated: Dated })),
  relation: maybe({ 'is-preprint-of': listOf(z.object({ id: Plain })) }),
});

function draftOf(item: z.infer<typeof Item>): Draft {
  const people = item.author.length > 0 ? item.author : item.editor;
  return {
    doi: item.DOI,
    title: [item.title[0], item.subtitle[0]].filter(Boolean).join(': '),
    authors: people.map(({ family, given, name }) =>
      family ? { family, given } : { family: name ?? given ?? '' },
    ),
    // A paper is cited by the year of its volume.
    year: item['published-print'] ?? item.issued,
    kind: KINDS[item.type ?? ''],
    venue: item['container-title'].at(item.type === 'book-chapter' ? -1 : 0) ?? item.institution[0]?.name,
    volume: item.volume,
    issue: item.issue,
    pages: item.page ?? item['article-number'],
    publisher: item.publisher,
    abstract: item.abstract?.replace(/^Abstract:? /, ''),
    citedBy: item['is-referenced-by-count'],
    publishedAs: item.relation?.['is-preprint-of'][0]?.id,
    notices: item['updated-by'].flatMap(({ DOI, type = '', updated }) => {
      const kind = NOTICES.find(([pattern]) => pattern.test(type.toLowerCase()))?.[1];
      return kind ? { kind, doi: doiOf(DOI), year: updated } : [];
    }),
  };
}

const One = z.object({ message: Item });
const Many = z.object({ message: z.object({ 'total-results': z.int(), items: z.array(Item) }) });

const Agency = z.object({ message: z.object({ agency: z.object({ label: z.string() }) }) });

function fetchWork(ask: Ask, doi: string): Promise<Page> {
  return ask({
    path: `/works/${inPath(doi)}`,
    read: (reply) => ({ works: [draftOf(One.parse(jsonOf(reply)).message)] }),
  });
}

function list(ask: Ask, query: Record<string, string | number>): Promise<Page> {
  return ask({
    path: '/works',
    query,
    megabytes: 30,
    read: (reply) => ({ works: Many.parse(jsonOf(reply)).message.items.map(draftOf) }),
  });
}

export function agencyOf(ask: Ask, doi: string): Promise<string | undefined> {
  return ask({
    path: `/works/${inPath(doi)}/agency`,
    read: (reply) => Agency.parse(jsonOf(reply)).message.agency.label,
  }).catch(unlessLacking);
}

export const crossref: Index = {
  // By offset, since a cursor lapses in five minutes. With no `select`, which could hide the notices.
  search: (ask, query, paging) =>
    ask({
      path: '/works',
      query: { query, rows: paging.limit, offset: paging.cursor },
      read(reply) {
        const { items, 'total-results': total } = Many.parse(jsonOf(reply)).message;
        return { works: items.map(draftOf), total, next: nextOffset(paging, items.length, total) };
      },
    }),

  lookUp: (ask, { doi }) => (doi ? fetchWork(ask, doi) : undefined),

  async lookUpMany(ask, wanted) {
    const dois = wanted.flatMap(({ doi }) => doi ?? []);
    // A comma would end the filter.
    const plain = dois.filter((doi) => !doi.includes(','));
    const pages = await Promise.all([
      plain.length > 0
        ? list(ask, { filter: plain.map((doi) => `doi:${doi}`).join(','), rows: plain.length })
        : undefined,
      ...dois.filter((doi) => doi.includes(',')).map((doi) => fetchWork(ask, doi).catch(unlessLacking)),
    ]);
    return { works: pages.flatMap((page) => page?.works ?? []) };
  },

  matchTitle: (ask, { title, authors: [first], year }) =>
    list(ask, { 'query.bibliographic': [title, first?.family, year].filter(Boolean).join(' '), rows: 5 }),
};
