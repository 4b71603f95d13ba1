import { Readable } from 'node:stream';
import type { FetchedData } from '../../shared/domain/dataset.ts';
import type { Actor } from '../../shared/domain/run.ts';
import { joinRows } from '../../shared/formats/delimited.ts';
import { shorten } from '../../shared/wording.ts';
import { addFile } from '../files/adding.ts';
import { newEntry, projectPathOf } from '../files/places.ts';
import type { Services } from '../host/services.ts';
import { recordDownload } from '../provenance/downloads.ts';
import { sha256Of } from '../provenance/store/ledger-line.ts';
import { SERVICES } from '../sources/catalogue.ts';
import { oneLine } from '../sources/plain-text.ts';
import { receiptOf } from '../sources/replies.ts';
import { gather, type Order } from './gathering.ts';

const FIRST_ROWS = 5;
const MAX_SHOWN_LENGTH = 120;
const MAX_STEM_LENGTH = 60;

interface Saving {
  root: string;
  path: string;
  actor: Actor | null;
  signal?: AbortSignal;
}

/** The project's path for an order's file. It is checked before anything is asked. */
export function destinationOf(root: string, { dataset, input }: Order, typed?: string): string {
  const words = [dataset.source, dataset.name, ...Object.values(input)].join(' ').toLowerCase();
  const stem = words.replaceAll(/[^a-z\d.-]+/g, '_').slice(0, MAX_STEM_LENGTH);
  const wanted = typed?.trim() || `data/${stem.replace(/[-._]+$/, '')}`;
  return projectPathOf(root, newEntry(root, /\.csv$/i.test(wanted) ? wanted : `${wanted}.csv`));
}

/** It replaces no file, and with no results it makes none. */
export async function fetchAndSave(
  { sources, provenance }: Pick<Services, 'sources' | 'provenance'>,
  order: Order,
  { root, path: wanted, actor, signal }: Saving,
): Promise<FetchedData> {
  const { rows, total, incomplete, notes, replies } = await gather(sources, order, signal);
  const download = {
    from: SERVICES[order.dataset.source].name,
    requests: replies.map(receiptOf),
    notes,
    incomplete,
  };
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = rows.map((row) => columns.map((column) => row[column] ?? null));
  const firstRows = cells
    .slice(0, FIRST_ROWS)
    .map((row) => row.map((cell) => (typeof cell === 'string' ? shortened(cell) : cell)));
  const summary = { ...download, rows: rows.length, total, columns, firstRows };
  if (rows.length === 0) return { ...summary, file: null };

  const texts = cells.map((row) => row.map((cell) => cell?.toString() ?? null));
  const csv = Buffer.from(`${joinRows([columns, ...texts], ',')}\n`);
  const path = await addFile(root, wanted, Readable.from(csv));
  await provenance.inFolder(root, (records) =>
    recordDownload(records, { path, download, actor, replies: replies.map(({ body }) => body) }),
  );
  provenance.announce(root);
  return { ...summary, file: { path, sha256: sha256Of(csv) } };
}

function shortened(cell: string): string {
  return oneLine(shorten(cell, MAX_SHOWN_LENGTH));
}
