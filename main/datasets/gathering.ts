import type { DataRequest } from '../../shared/domain/dataset.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { SERVICES } from '../sources/catalogue.ts';
import { oneLine } from '../sources/plain-text.ts';
import type { Reply } from '../sources/replies.ts';
import type { SourceClient } from '../sources/source-client.ts';
import { datasetCalled, DEFAULT_LIMIT } from './catalogue.ts';
import type { Dataset, Paging, Row } from './dataset.ts';
import { parseFields } from './fields.ts';

const MAX_PAGES = 500;
const MAX_MEGABYTES = 200;
const REPLY_LIMITS = { megabytes: 50, seconds: 120 };
const MAX_NOTE_LENGTH = 500;

/** A request that has been checked. */
export interface Order {
  dataset: Dataset;
  input: Record<string, unknown>;
  limit: number;
}

export interface Gathered {
  rows: Row[];
  total: number | null;
  incomplete: boolean;
  notes: string[];
  replies: Reply[];
}

export function orderOf(request: DataRequest): Order {
  const dataset = datasetCalled(request.dataset);
  const limit = request.limit ?? dataset.defaultLimit ?? DEFAULT_LIMIT;
  return { dataset, input: parseFields(dataset, request.input), limit };
}

/** Every page, up to the limit. If one fails, all does: part of a table would pass for the whole. */
export async function gather(
  sources: SourceClient,
  { dataset, input, limit }: Order,
  signal?: AbortSignal,
): Promise<Gathered> {
  const { source, orderBy } = dataset;
  const { name } = SERVICES[source];
  const replies: Reply[] = [];
  const onReply = (reply: Reply): void => void replies.push(reply);
  const ask: Paging['ask'] = (path, query, read) =>
    sources.ask({ source, path, query, read, onReply, signal, freshSeconds: 0, ...REPLY_LIMITS });

  const cursors = new Set<string | undefined>();
  const notes = new Set<string>();
  let rows: Row[] = [];
  let total: number | undefined;
  let cursor: string | undefined;
  do {
    if (cursors.has(cursor) || cursors.size >= MAX_PAGES) {
      throw new Problem('sourceGarbled', {
        name,
        detail: cursors.has(cursor) ? 'its pages never end' : `it has over ${MAX_PAGES} pages`,
      });
    }
    cursors.add(cursor);
    const page = await dataset.page(input, { ask, cursor, limit });
    if (replies.reduce((bytes, { size }) => bytes + size, 0) > MAX_MEGABYTES * 2 ** 20) {
      throw new Problem('sourceReplyTooLarge', { name, megabytes: MAX_MEGABYTES });
    }
    rows = rows.concat(page.rows);
    total ??= page.total;
    cursor = page.next;
    for (const note of page.notes ?? []) notes.add(oneLine(note).slice(0, MAX_NOTE_LENGTH));
  } while (cursor !== undefined && rows.length < limit);

  if (orderBy) rows.sort((a, b) => compare(String(a[orderBy]), String(b[orderBy])));
  return {
    rows: rows.slice(0, limit),
    total: total ?? null,
    incomplete: cursor !== undefined || rows.length > limit || rows.length < (total ?? 0),
    notes: [...notes],
    replies,
  };
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
