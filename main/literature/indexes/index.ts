import { z } from 'zod';
import type { SourceId } from '../../../shared/domain/source.ts';
import type { Notice, Work, WorkIds } from '../../../shared/domain/work.ts';
import { reportOf } from '../../../shared/problems/problem.ts';
import { oneLine, plainText } from '../../sources/plain-text.ts';
import type { Inquiry } from '../../sources/source-client.ts';
import { doiOf } from '../identifiers.ts';
import type { Draft } from '../works.ts';

/** Asks the index's own service, unless another is named. */
export type Ask = <Value>(inquiry: Omit<Inquiry<Value>, 'source'> & { source?: SourceId }) => Promise<Value>;

export interface Paging {
  limit: number;
  /** The `next` of the page before. */
  cursor: string | undefined;
}

export interface Page {
  works: Draft[];
  total?: number | undefined;
  next?: string | undefined;
  understoodAs?: string | undefined;
}

export type Direction = 'references' | 'citations';

/** One source of literature. A method returns undefined if it can do nothing with these identifiers. */
export interface Index {
  search?: (ask: Ask, query: string, paging: Paging) => Promise<Page>;
  lookUp?: (ask: Ask, ids: WorkIds) => Promise<Page> | undefined;
  /** Each of `wanted` holds one identifier. What it does not know is left out. */
  lookUpMany?: (ask: Ask, wanted: WorkIds[]) => Promise<Page> | undefined;
  /** Its best guesses, which the caller has to compare. */
  matchTitle?: (ask: Ask, cited: Work) => Promise<Page>;
  follow?: (ask: Ask, ids: WorkIds, direction: Direction, paging: Paging) => Promise<Page> | undefined;
}

/** For a question to which "not found" is an answer. */
export function unlessLacking(error: unknown): undefined {
  if (reportOf(error).code !== 'sourceLacks') throw error;
  return undefined;
}

/** For a service that pages by position. None goes beyond 10,000. */
export function nextOffset({ cursor = '0' }: Paging, count: number, total: number): string | undefined {
  const end = Number(cursor) + count;
  return count > 0 && end < Math.min(total, 9900) ? String(end) : undefined;
}

// One odd field must not cost a record, so these give way to nothing.

export const Marked = z.string().transform(plainText).optional().catch(undefined);
export const Plain = z
  .union([z.string(), z.number()])
  .transform((value) => oneLine(String(value)))
  .optional()
  .catch(undefined);
export const Count = z.int().optional().catch(undefined);

export function maybe<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodCatch<z.ZodOptional<z.ZodObject<Shape>>> {
  return z.object(shape).optional().catch(undefined);
}

/** Some give a list of one as that item. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .unknown()
    .optional()
    .transform((value) => [value ?? []].flat().flatMap((each) => item.safeParse(each).data ?? []));
}

const MEDLINE_NOTICES: Record<string, Notice['kind']> = {
  retractionin: 'retraction',
  retractedandrepublishedin: 'correction',
  expressionofconcernin: 'concern',
  erratumin: 'correction',
  correctedandrepublishedin: 'correction',
};

/** PubMed's links and types, which Europe PMC repeats. "Retraction of" marks the notice, and not the paper. */
export function medlineNotices(
  links: { type?: string; pmid?: string; reference?: string }[],
  types: (string | undefined)[],
): Notice[] {
  const notices = links.flatMap(({ type = '', pmid, reference = '' }): Notice[] => {
    const kind = MEDLINE_NOTICES[type.toLowerCase().replaceAll(' ', '')];
    return kind ? [{ kind, pmid, doi: doiOf(/doi: (\S+?)\.?(\s|$)/.exec(reference)?.[1]) }] : [];
  });
  const isMarked = types.some((type) => type?.toLowerCase() === 'retracted publication');
  return isMarked && !notices.some(({ kind }) => kind === 'retraction')
    ? [...notices, { kind: 'retraction' }]
    : notices;
}
