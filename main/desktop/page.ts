import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { protocol } from 'electron';
import mime from 'mime';
import { DESKTOP_ORIGIN, type GatewayAddress } from '../../shared/api/transport.ts';
import { pageHeaders } from '../gateway/page-policy.ts';
import { isMissing } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { packagePath } from '../platform/resources.ts';

export const PAGE_URL = `${DESKTOP_ORIGIN}/`;
export const PAGE_FILE = packagePath('out/renderer/index.html');

const SCHEME = new URL(DESKTOP_ORIGIN).protocol.slice(0, -1);

export function isOwnPage(url: string | undefined): boolean {
  // `URL.origin` is "null" for a scheme that Node does not know.
  return url === DESKTOP_ORIGIN || url?.startsWith(PAGE_URL) === true;
}

/** Electron allows this once, and only before it is ready. */
export function registerPageScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

export function servePage(gateway: () => Promise<GatewayAddress>): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = isOwnPage(url) ? fileAt(new URL(url).pathname) : undefined;
    const content = file && (await readIfPresent(file));
    if (!file || !content) return new Response(null, { status: 404 });
    const headers = {
      ...pageHeaders(new URL((await gateway()).url).host),
      'content-type': mime.getType(file) ?? 'application/octet-stream',
    };
    return new Response(content, { headers });
  });
}

function fileAt(pathname: string): string | undefined {
  const folder = path.dirname(PAGE_FILE);
  const relative = pathWithin(folder, `.${decodeURIComponent(pathname)}`);
  if (relative === undefined) return undefined;
  return relative === '' ? PAGE_FILE : path.join(folder, relative);
}

async function readIfPresent(file: string): Promise<Buffer<ArrayBuffer> | undefined> {
  try {
    return await readFile(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
