import { createHash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import type { Download } from '../../shared/domain/download.ts';
import type { Actor } from '../../shared/domain/run.ts';
import { joinRows } from '../../shared/formats/delimited.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { addFile } from '../files/adding.ts';
import { writablePlace } from '../files/places.ts';
import type { Services } from '../host/services.ts';
import { downloadOf, recordDownload } from '../provenance/downloads.ts';
import { sha256Of } from '../provenance/store/ledger-line.ts';
import { receiptOf, replyOf } from '../sources/replies.ts';
import { writeText } from '../store/text.ts';
import type { Transfer } from './connection.ts';
import type { Passwords } from './passwords.ts';
import { hostOf } from './sites.ts';
import { ignore } from './tab.ts';
import type { PageTable } from './tables.ts';

const TABLE_NOTE = 'A table as the page showed it in the browser.';

export interface Saver extends Pick<Services, 'provenance'> {
  root: string;
  actor: Actor | null;
  passwords: Passwords;
}

/** A site chooses the name, so it can be neither hidden nor in another folder. */
export function usualPlaceOf({ name }: Pick<Transfer, 'name'>): string {
  return `downloads/${name.replaceAll(/^[.\s]+|[\\/:*?"<>|\p{Cc}]/gu, '_') || 'file'}`;
}

async function record(
  { provenance, root, actor }: Saver,
  path: string,
  download: Download,
  replies?: Buffer[],
): Promise<void> {
  await provenance.inFolder(root, (records) => recordDownload(records, { path, download, actor, replies }));
  provenance.announce(root);
}

/** It replaces no file. */
export async function saveTransfer(
  saver: Saver,
  transfer: Transfer,
  wanted = usualPlaceOf(transfer),
): Promise<string> {
  await using _copy = { [Symbol.asyncDispose]: () => transfer.discard().catch(ignore) };
  const { page } = transfer;
  const file = await transfer.finished;
  if (!file) throw new Problem('browserDownloadFailed', { name: transfer.name });
  const hash = createHash('sha256');
  let size = 0;
  const content = createReadStream(file).map((chunk: Buffer) => {
    hash.update(chunk);
    size += chunk.length;
    return chunk;
  });
  const path = await addFile(saver.root, wanted, content);
  // A file that the page made itself has no address of its own.
  const isFetched = /^https?:/.test(transfer.url);
  const url = saver.passwords.cleanAddress(isFetched ? transfer.url : page);
  const from = /^https?:/.test(page) && saver.passwords.cleanAddress(page);
  await record(saver, path, {
    from: hostOf(url),
    requests: [{ url, time: new Date().toISOString(), status: 200, sha256: hash.digest('hex'), size }],
    notes: [`${isFetched ? 'Downloaded' : 'Made by the page'} in the browser${from ? `, at ${from}` : ''}.`],
  });
  return path;
}

function csvOf(rows: string[][]): string {
  return `${joinRows(rows, ',')}\n`;
}

/** With `append`, the rows go below those of earlier pages, and the file's record names every page. */
export async function saveTable(
  saver: Saver,
  { address, rows, notes, status }: PageTable & { status: number },
  { path: wanted, append }: { path: string; append: boolean },
): Promise<{ path: string; pages: number }> {
  const reply = replyOf(saver.passwords.cleanAddress(address), status, Buffer.from(csvOf(rows)));
  const earlier = append ? await savedSoFar(saver, wanted) : undefined;
  const before = earlier?.download.requests ?? [];
  const download = {
    from: earlier?.download.from ?? hostOf(address),
    requests: [...before, receiptOf(reply)],
    notes: [...new Set([TABLE_NOTE, ...(earlier?.download.notes ?? []), ...notes])],
  };
  let path = wanted;
  if (earlier) {
    if (!earlier.text.startsWith(csvOf(rows.slice(0, 1)))) {
      throw new Problem('browserTableDiffers', {
        path,
        columns: earlier.text.split('\n', 1).join('').slice(0, 500),
      });
    }
    if (before.some(({ sha256 }) => sha256 === reply.sha256)) {
      throw new Problem('browserTableRepeated', { path });
    }
    writeText(earlier.file, earlier.text + csvOf(rows.slice(1)));
  } else path = await addFile(saver.root, wanted, Readable.from(reply.body));
  await record(saver, path, download, [reply.body]);
  return { path, pages: download.requests.length };
}

async function savedSoFar(
  { provenance, root }: Saver,
  path: string,
): Promise<{ file: string; text: string; download: Download } | undefined> {
  const file = writablePlace(root, path);
  return await provenance.inFolder(root, async (records) => {
    const present = await records.files.identify(path);
    if (!present) return undefined;
    const download = downloadOf(records, path, present.sha256);
    const text = download?.notes?.includes(TABLE_NOTE) ? readFileSync(file, 'utf8') : '';
    if (!download || download.sha256 !== sha256Of(Buffer.from(text))) {
      throw new Problem('browserTableNotOurs', { path });
    }
    return { file, text, download };
  });
}
