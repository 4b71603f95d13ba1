import { z } from 'zod';
import type { WorkIds, WorkKind } from '../../../shared/domain/work.ts';
import { jsonOf } from '../../sources/replies.ts';
import { inPath } from '../identifiers.ts';
import { authorOf, type Draft, yearIn } from '../works.ts';
import { Count, type Index, listOf, Marked, maybe, Plain } from './index.ts';

const KINDS: Record<string, WorkKind> = {
  Dataset: 'dataset',
  Software: 'software',
  Preprint: 'preprint',
  JournalArticle: 'article',
  ConferencePaper: 'proceedings',
  Dissertation: 'thesis',
  Report: 'report',
  Book: 'book',
  BookChapter: 'chapter',
};

const Attributes = z.object({
  doi: z.string(),
  titles: listOf(z.object({ title: Marked, titleType: Plain })),
  creators: listOf(z.object({ name: Marked, nameType: Plain, familyName: Marked, givenName: Marked })),
  publicationYear: Plain,
  publisher: Marked,
  types: maybe({ resourceTypeGeneral: Plain }),
  descriptions: listOf(z.object({ description: Marked, descriptionType: z.literal('Abstract') })),
  url: Plain,
  citationCount: Count,
});
const Item = z.object({ attributes: Attributes });
const One = z.object({ data: Item });
const Many = z.object({ data: z.array(Item) });

function draftOf({ titles, ...record }: z.infer<typeof Attributes>): Draft {
  return {
    doi: record.doi,
    title: (titles.find(({ titleType }) => !titleType) ?? titles[0])?.title,
    authors: record.creators.map(({ name = '', nameType, familyName: family, givenName: given }) => {
      if (family) return { family, given };
      return nameType !== 'Organizational' && name.includes(',') ? authorOf(name) : { family: name };
    }),
    year: yearIn(record.publicationYear),
    kind: KINDS[record.types?.resourceTypeGeneral ?? ''],
    publisher: record.publisher,
    abstract: record.descriptions[0]?.description,
    url: record.url,
    citedBy: record.citationCount,
  };
}

function registeredAs({ doi, arxiv }: WorkIds): string | undefined {
  return doi ?? (arxiv && `10.48550/arxiv.${arxiv}`);
}

export const datacite: Index = {
  lookUp(ask, ids) {
    const doi = registeredAs(ids);
    if (!doi) return undefined;
    return ask({
      path: `/dois/${inPath(doi)}`,
      read: (reply) => ({ works: [draftOf(One.parse(jsonOf(reply)).data.attributes)] }),
    });
  },

  lookUpMany(ask, wanted) {
    const dois = wanted.flatMap((ids) => registeredAs(ids) ?? []);
    if (dois.length === 0) return undefined;
    return ask({
      path: '/dois',
      query: { ids: dois.join(','), 'page[size]': dois.length },
      read: (reply) => ({
        works: Many.parse(jsonOf(reply)).data.map(({ attributes }) => draftOf(attributes)),
      }),
    });
  },
};
