import { z } from 'zod';
import type { Author } from '../../../shared/domain/work.ts';
import { jsonOf } from '../../sources/replies.ts';
import { type Draft, yearIn } from '../works.ts';
import {
  type Ask,
  Count,
  type Index,
  listOf,
  Marked,
  maybe,
  medlineNotices,
  type Page,
  type Paging,
  Plain,
} from './index.ts';

export const EUROPE_PMC_ROUTE = '/europepmc/webservices/rest';

const Result = z.object({
  id: z.string(),
  source: z.string(),
  doi: Plain,
  pmid: Plain,
  pmcid: Plain,
  title: Marked,
  authorString: Marked,
  authorList: maybe({
    author: listOf(
      z.object({ lastName: Marked, firstName: Marked, initials: Marked, collectiveName: Marked }),
    ),
  }),
  pubYear: Plain,
  journalTitle: Marked,
  journalVolume: Plain,
  issue: Plain,
  journalInfo: maybe({ volume: Plain, issue: Plain, journal: maybe({ title: Marked }) }),
  bookOrReportDetails: maybe({ publisher: Marked }),
  pageInfo: Plain,
  abstractText: Marked,
  citedByCount: Count,
  isOpenAccess: Plain,
  pubType: Plain,
  pubTypeList: maybe({ pubType: listOf(Plain) }),
  commentCorrectionList: maybe({
    commentCorrection: listOf(z.object({ id: Plain, type: Plain, reference: Plain })),
  }),
  fullTextUrlList: maybe({
    fullTextUrl: listOf(z.object({ availabilityCode: Plain, documentStyle: Plain, url: z.string() })),
  }),
});

const Results = z.object({
  hitCount: z.int(),
  nextCursorMark: Plain,
  resultList: z.object({ result: z.array(Result) }),
});

function authorsOf({ authorList, authorString }: z.infer<typeof Result>): Author[] {
  if (authorList) {
    return authorList.author.map(({ lastName, firstName, initials, collectiveName }) => ({
      family: lastName ?? collectiveName ?? '',
      given: firstName ?? initials,
    }));
  }
  return (authorString?.replace(/\.$/, '').split(', ') ?? []).map((name) => {
    const [, family = name, given] = /^(.+) (\p{Lu}{1,4})$/u.exec(name) ?? [];
    return { family, given };
  });
}

function draftOf(result: z.infer<typeof Result>): Draft {
  const { source, journalInfo: journal, commentCorrectionList: comments } = result;
  const links = comments?.commentCorrection.map(({ id, ...link }) => ({ ...link, pmid: id })) ?? [];
  const copies = result.fullTextUrlList?.fullTextUrl ?? [];
  return {
    doi: result.doi,
    pmid: result.pmid,
    pmcid: result.pmcid,
    europepmc: result.pmid ? undefined : `${source}/${result.id}`,
    title: result.title?.replace(/\.$/, ''),
    authors: authorsOf(result),
    year: yearIn(result.pubYear),
    kind: (source === 'PPR' && 'preprint') || (source === 'MED' || source === 'PMC' ? 'article' : 'other'),
    venue: journal?.journal?.title ?? result.journalTitle ?? result.bookOrReportDetails?.publisher,
    volume: journal?.volume ?? result.journalVolume,
    issue: journal?.issue ?? result.issue,
    pages: result.pageInfo,
    abstract: result.abstractText,
    citedBy: result.citedByCount,
    openAccess: result.isOpenAccess === 'Y',
    pdfs: copies.flatMap(({ availabilityCode: code, documentStyle, url }) =>
      documentStyle === 'pdf' && (code === 'OA' || code === 'F') ? url : [],
    ),
    notices: medlineNotices(links, result.pubTypeList?.pubType ?? result.pubType?.split('; ') ?? []),
  };
}

export function searchEuropePmc(ask: Ask, query: string, { limit, cursor = '*' }: Paging): Promise<Page> {
  return ask({
    source: 'europepmc',
    path: `${EUROPE_PMC_ROUTE}/search`,
    query: { query, format: 'json', resultType: 'core', pageSize: limit, cursorMark: cursor },
    read(reply) {
      const { hitCount: total, nextCursorMark: next, resultList } = Results.parse(jsonOf(reply));
      const isLast = next === cursor || resultList.result.length < limit;
      return { works: resultList.result.map(draftOf), total, next: isLast ? undefined : next };
    },
  });
}

export const europepmc: Index = {
  search: searchEuropePmc,

  lookUp(ask, { doi, pmid, pmcid }) {
    const query =
      (pmid && `EXT_ID:${pmid} AND SRC:MED`) ??
      (pmcid && `PMCID:${pmcid}`) ??
      (doi && `DOI:${JSON.stringify(doi)}`);
    return query ? searchEuropePmc(ask, query, { limit: 3, cursor: undefined }) : undefined;
  },

  /** Only by PMCID, since the others have their own registries. */
  lookUpMany(ask, wanted) {
    const terms = wanted.flatMap(({ pmcid }) => (pmcid ? `PMCID:${pmcid}` : []));
    if (terms.length === 0) return undefined;
    return searchEuropePmc(ask, terms.join(' OR '), { limit: terms.length * 2, cursor: undefined });
  },
};
