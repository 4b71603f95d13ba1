import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium } from 'playwright-core';
import { tableOf } from '../browser/site.ts';
import { findChromium } from '../support/requirements.ts';
import { type Benchmark, medians, millisecondsOf, ratio } from './benchmark.ts';

const ROWS = 5000;

export const browser: Benchmark = {
  name: 'browser',
  async run(bench) {
    const html = `<!doctype html><title>Samples</title>${tableOf(1, ROWS)}<a href="/">Next</a>`;
    const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    bench.defer(() => site.close().closeAllConnections());
    const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;

    const sandbox = bench.sandbox();
    const { api } = await sandbox.serve();
    const executablePath = findChromium();
    await api.settings.update({ approval: 'full', browserMode: 'private', browserPath: executablePath });
    const { id: projectId } = await api.projects.open({ path: sandbox.project });
    const call = async (name: string, input = {}): Promise<string> => {
      const [{ result }] = await Array.fromAsync(await api.editors.call({ projectId, name, input }));
      if (result.isError) throw new Error(result.content[0].text);
      return result.content[0].text;
    };
    await call('browser_open', { url });

    const bare = await chromium.launch({ executablePath, env: sandbox.env });
    bench.defer(() => bare.close());
    const page = await bare.newPage();
    await page.goto(url);

    const [ours, theirs] = await medians(
      5,
      () => millisecondsOf(() => call('browser_snapshot')),
      () => millisecondsOf(() => page.ariaSnapshot({ mode: 'ai' })),
    );
    const kilobytes = (text: string): number => Buffer.byteLength(text) / 1000;
    const whole = kilobytes(await page.ariaSnapshot({ mode: 'ai' }));
    return [
      ratio("A snapshot of 5,000 rows, against Playwright's own", ours, theirs, 1.2),
      {
        what: 'Its size',
        value: kilobytes(await call('browser_snapshot')),
        unit: 'kB',
        atMost: 25,
        detail: `Playwright's is ${whole.toFixed(0)} kB`,
      },
      {
        what: 'A part of it, unfolded',
        value: kilobytes(await call('browser_snapshot', { find: 'row' })),
        unit: 'kB',
        atMost: 25,
      },
    ];
  },
};
