import path from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import type { Settings } from '../../shared/domain/settings.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { browserDataFolders } from '../platform/browsers.ts';
import type { Environment } from '../platform/environment.ts';
import { pastedPath } from '../platform/paths.ts';
import { readText } from '../store/text.ts';
import type { BareTransfer, Connection } from './connection.ts';

/** Chrome asks its user about each connection. */
const CONSENT_MS = 180_000;

/** Where Chrome says that it listens. The file outlives a browser that has quit. */
export function offeredEndpoints(
  { browserDataFolder }: Pick<Settings, 'browserDataFolder'>,
  environment: Environment,
): string[] {
  const folders = browserDataFolder ? [pastedPath(browserDataFolder)] : browserDataFolders(environment);
  return folders.flatMap((folder) => {
    const [, port, route] =
      /^(\d+)\s+(\/\S+)/.exec(readText(path.join(folder, 'DevToolsActivePort')) ?? '') ?? [];
    return port ? `ws://127.0.0.1:${port}${route}` : [];
  });
}

async function connectToFirst([endpoint, ...others]: string[]): Promise<Browser> {
  if (!endpoint) throw new Problem('browserNotOffered');
  return await chromium
    .connectOverCDP(endpoint, { noDefaults: true, isLocal: true, timeout: CONSENT_MS })
    .catch(() => connectToFirst(others));
}

/** Nothing of the browser's own behaviour is changed, and leaving only disconnects. */
export async function attachToChrome(endpoints: string[]): Promise<Connection> {
  const browser = await connectToFirst(endpoints);
  const [context] = browser.contexts();
  if (!context) throw new Problem('browserNotOffered');
  // With no listener, Playwright would dismiss the dialogs of the user's other tabs.
  context.on('dialog', () => undefined);
  const listeners = await watchDownloads(browser);
  return {
    mode: 'chrome',
    place: () => Promise.resolve({ context }),
    onDownload(page, frameId, listener) {
      listeners.set(frameId, listener);
      page.once('close', () => listeners.delete(frameId));
    },
    onClosed: (listener) => void browser.once('disconnected', listener),
    [Symbol.asyncDispose]: () => browser.close(),
  };
}

/** Downloads go where Chrome always puts them, and are copied from there. */
async function watchDownloads(browser: Browser): Promise<Map<string, (transfer: BareTransfer) => void>> {
  const listeners = new Map<string, (transfer: BareTransfer) => void>();
  const unfinished = new Map<string, (file: string | undefined) => void>();
  const session = await browser.newBrowserCDPSession();
  session.on('Browser.downloadWillBegin', ({ frameId, guid, url, suggestedFilename: name }) => {
    listeners.get(frameId)?.({
      url,
      name,
      finished: new Promise((resolve) => unfinished.set(guid, resolve)),
      discard: async () => {
        if (unfinished.has(guid)) await session.send('Browser.cancelDownload', { guid });
      },
    });
  });
  session.on('Browser.downloadProgress', ({ guid, state, filePath }) => {
    if (state === 'inProgress') return;
    unfinished.get(guid)?.(state === 'completed' ? filePath : undefined);
    unfinished.delete(guid);
  });
  browser.once('disconnected', () => unfinished.forEach((resolve) => resolve(undefined)));
  await session.send('Browser.setDownloadBehavior', { behavior: 'default', eventsEnabled: true });
  return listeners;
}
