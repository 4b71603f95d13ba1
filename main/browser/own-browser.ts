import { chromium, type LaunchOptions } from 'playwright-core';
import type { Settings } from '../../shared/domain/settings.ts';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { browserPrograms, CAN_SANDBOX_BROWSER } from '../platform/browsers.ts';
import type { Environment } from '../platform/environment.ts';
import { pastedPath } from '../platform/paths.ts';
import { findProgram } from '../platform/processes.ts';
import { type Connection, VIEWPORT } from './connection.ts';

interface Launch {
  program: string;
  environment: Environment;
  /** Without one, nothing is kept, and conversations share nothing. */
  profile?: string;
  proxy?: string | null;
}

export function findBrowser(
  { browserPath }: Pick<Settings, 'browserPath'>,
  environment: Environment,
): string {
  const candidates = browserPath ? [pastedPath(browserPath)] : browserPrograms(environment);
  const program = candidates.map((each) => findProgram(each, environment)).find(Boolean);
  if (program) return program;
  throw browserPath ? new Problem('browserPathWrong', { path: browserPath }) : new Problem('browserMissing');
}

const onDownload: Connection['onDownload'] = (page, _frameId, listener) => {
  page.on('download', (download) =>
    listener({
      url: download.url(),
      name: download.suggestedFilename(),
      finished: download.path().catch(() => undefined),
      discard: async () => {
        await download.cancel();
        if (!(await download.failure())) await download.delete();
      },
    }),
  );
};

/** It has no window, since the pane is its window, and it ends with the host, whose pipe drives it. */
export async function launchBrowser({ program, environment, profile, proxy }: Launch): Promise<Connection> {
  const through = URL.parse(proxy ?? '');
  const options: LaunchOptions = {
    executablePath: program,
    env: environment,
    chromiumSandbox: CAN_SANDBOX_BROWSER,
    handleSIGHUP: false,
    handleSIGINT: false,
    handleSIGTERM: false,
    proxy: through
      ? {
          server: `${through.protocol}//${through.host}`,
          username: decodeURIComponent(through.username),
          password: decodeURIComponent(through.password),
        }
      : undefined,
  };
  try {
    return await (profile ? withProfile(profile, options) : withNoProfile(options));
  } catch (error) {
    const lines = messageOf(error).split('\n');
    const cause = lines.find((line) => /\[err\]/.test(line)) ?? lines[0] ?? '';
    throw new Problem('browserNotStarted', { path: program, detail: cause.replace(/^.*\[err\] |\.$/g, '') });
  }
}

async function withProfile(profile: string, options: LaunchOptions): Promise<Connection> {
  const context = await chromium.launchPersistentContext(profile, { ...options, viewport: VIEWPORT });
  return {
    mode: 'profile',
    place: () => Promise.resolve({ context }),
    onDownload,
    onClosed: (listener) => void context.once('close', listener),
    [Symbol.asyncDispose]: () => context.close(),
  };
}

async function withNoProfile(options: LaunchOptions): Promise<Connection> {
  const browser = await chromium.launch(options);
  return {
    mode: 'private',
    async place() {
      const context = await browser.newContext({ viewport: VIEWPORT });
      return { context, leave: () => context.close() };
    },
    onDownload,
    onClosed: (listener) => void browser.once('disconnected', listener),
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
