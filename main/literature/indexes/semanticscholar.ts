import { z } from 'zod';
import type { WorkIds } from '../../../shared/domain/work.ts';
import { messageOf, Problem } from '../../../shared/problems/problem.ts';
import { jsonOf } from '../../sources/replies.ts';
import { inPath } from '../identifiers.ts';
import { authorOf, type Draft } from '../works.ts';
import { Count, type Index, listOf, Marked, maybe, Plain, unlessLacking } from './index.ts';

const ROUTE = '/graph/v1/paper';
const fields =
  'externalIds,title,authors,year,venue,journal,abstract,citationCount,openAccessPdf,publicationTypes';

const Paper = z.object({
  /** Null for a reference that it knows only as text. */
  paperId: z.string().nullable(),
  externalIds: maybe({ DOI: Plain, PubMed: Plain, PubMedCentral: Plain, ArXiv: Plain }),
  title: Marked,
  authors: listOf(z.object({ name: Marked })),
  year: Count,
  venue: Marked,
  journal: maybe({ name: Marked, volume: Plain, pages: Plain }),
  abstract: Marked,
  citationCount: Count,
  openAccessPdf: maybe({ url: z.string() }),
  publicationTypes: listOf(z.string()),
});

/** An empty search has no `data`, and a publisher can withhold a paper's references. */
const Found = z.object({ total: z.int(), next: Plain, data: z.array(Paper).default([]) });
const Matched = z.object({ data: z.array(Paper) });
const Batch = z.array(Paper.nullable());
const Linked = z.object({
  next: Plain,
  data: z.array(z.object({ citedPaper: Paper.optional(), citingPaper: Paper.optional() })).nullable(),
});

function draftOf({
  externalIds: ids,
  journal,
  publicationTypes: types,
  ...paper
}: z.infer<typeof Paper>): Draft {
  return {
    semanticscholar: paper.paperId ?? undefined,
    doi: ids?.DOI,
    pmid: ids?.PubMed,
    pmcid: ids?.PubMedCentral?.replace(/^(?=\d)/, 'PMC'),
    arxiv: ids?.ArXiv,
    title: paper.title,
    authors: paper.authors.map(({ name = '' }) => authorOf(name)),
    year: paper.year,
    kind:
      (types.includes('Conference') && 'proceedings') ||
      (types.includes('JournalArticle') ? 'article' : 'other'),
    venue: journal?.name ?? paper.venue,
    volume: journal?.volume,
    pages: journal?.pages?.replaceAll(' ', ''),
    abstract: paper.abstract,
    citedBy: paper.citationCount,
    pdfs: paper.openAccessPdf && [paper.openAccessPdf.url],
  };
}

function idOf({ doi, pmid, arxiv }: WorkIds): string | undefined {
  return (doi && `DOI:${doi}`) ?? (pmid && `PMID:${pmid}`) ?? (arxiv && `ARXIV:${arxiv}`);
}

function pathOf(ids: WorkIds): string | undefined {
  const id = idOf(ids);
  return id && `${ROUTE}/${inPath(id)}`;
}

export const semanticscholar: Index = {
  search: (ask, query, { limit, cursor: offset }) =>
    ask({
      path: `${ROUTE}/search`,
      // A hyphenated word finds nothing.
      query: { query: query.replaceAll('-', ' '), fields, limit, offset },
      read(reply) {
        const { data, ...paging } = Found.parse(jsonOf(reply));
        return { ...paging, works: data.map(draftOf) };
      },
    }),

  lookUp(ask, ids) {
    const path = pathOf(ids);
    if (!path) return undefined;
    return ask({
      path,
      query: { fields },
      read: (reply) => ({ works: [draftOf(Paper.parse(jsonOf(reply)))] }),
    });
  },

  lookUpMany(ask, wanted) {
    const ids = wanted.flatMap((each) => idOf(each) ?? []);
    if (ids.length === 0) return undefined;
    return ask({
      path: `${ROUTE}/batch`,
      query: { fields },
      json: { ids },
      read: (reply) => ({
        works: Batch.parse(jsonOf(reply)).flatMap((paper) => (paper ? draftOf(paper) : [])),
      }),
    }).catch((error: unknown) => {
      // If it knows none of them, it refuses the request.
      if (!messageOf(error).includes('No valid paper ids')) throw error;
      return { works: [] };
    });
  },

  async matchTitle(ask, { title }) {
    const works = await ask({
      path: `${ROUTE}/search/match`,
      query: { query: title.replaceAll('-', ' '), fields },
      read: (reply) => Matched.parse(jsonOf(reply)).data.map(draftOf),
    }).catch(unlessLacking);
    return { works: works ?? [] };
  },

  follow(ask, ids, direction, { limit, cursor: offset }) {
    const path = pathOf(ids);
    if (!path) return undefined;
    return ask({
      path: `${path}/${direction}`,
      query: { fields, limit, offset },
      read(reply) {
        const { data, next } = Linked.parse(jsonOf(reply));
        if (!data) throw new Problem('linksWithheld', { name: 'Semantic Scholar' });
        return {
          next,
          works: data.flatMap((link) => link.citedPaper ?? link.citingPaper ?? []).map(draftOf),
        };
      },
    });
  },
};
