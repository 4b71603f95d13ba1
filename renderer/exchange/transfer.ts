import { DOWNLOAD_PATH, ImportResult, UPLOAD_PATH } from '../../shared/api/exchange.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { findGateway } from '../host/access.ts';

/** The browser reads a download's bytes some time after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

/** Archives travel over HTTP, since the socket holds each message in memory. */
async function transfer(path: string, options?: RequestInit): Promise<Response> {
  const { url, token } = await findGateway();
  const response = await fetch(url + path, {
    ...options,
    headers: { authorization: `Bearer ${token}` },
  }).catch(() => {
    throw new Problem('hostUnreachable', { url });
  });
  if (response.ok) return response;
  const { message, data } = (await response.json()) as { message?: string; data?: unknown };
  throw Object.assign(new Error(message), { data });
}

export async function downloadExport(downloadId: string, name: string): Promise<void> {
  const response = await transfer(`${DOWNLOAD_PATH}/${downloadId}`);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

export async function uploadArchive(archive: File, allowExpansion: boolean): Promise<ImportResult> {
  const query = allowExpansion ? '?allowExpansion=true' : '';
  const response = await transfer(UPLOAD_PATH + query, { method: 'POST', body: archive });
  return ImportResult.parse(await response.json());
}
