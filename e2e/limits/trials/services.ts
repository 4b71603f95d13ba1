import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { flattened } from '../../../main/browser/tables.ts';
import { gather } from '../../../main/datasets/gathering.ts';
import { Admission } from '../../../main/literature/library/admission.ts';
import { fetchFullText } from '../../../main/literature/library/full-text.ts';
import { searchToEnd } from '../../../main/literature/searching.ts';
import { workOf } from '../../../main/literature/works.ts';
import { SERVICES } from '../../../main/sources/catalogue.ts';
import { SourceClient } from '../../../main/sources/source-client.ts';
import { WebPages } from '../../../main/web/web-pages.ts';
import { serve } from '../../support/data-services.ts';
import { pdf } from '../../support/document-fixtures.ts';
import { readerOf } from '../../support/read-file.ts';
import { findChromium } from '../../support/requirements.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { sparse } from '../files.ts';
import { edge, heavy, refused, repeat, times, type Trials } from '../trial.ts';

const CHUNK = Buffer.alloc(2 ** 20, 'x');

/** A service on loopback that answers `/…/N` with N bytes. */
async function serveBytes(): Promise<string> {
  const { origin } = await serve(({ pathname }, response) => {
    const size = Number(/\d+$/.exec(pathname));
    Readable.from([
      ...times(Math.floor(size / CHUNK.length), () => CHUNK),
      CHUNK.subarray(0, size % CHUNK.length),
    ]).pipe(response);
  });
  return origin;
}

/** Every service is at `origin`. */
function clientOf(origin: string, pace = [99, 1, 9]): SourceClient {
  const services = Object.entries(SERVICES).map(([id, service]) => [id, { ...service, origin, pace }]);
  return new SourceClient(
    { stateDir: scratchFolder(), environment: Promise.resolve({}) },
    Object.fromEntries(services),
  );
}

/** Fetches a data set whose pages have these sizes. */
async function gatherPages(sizes: number[]) {
  const page = async (_input, { ask, cursor = '0' }) => {
    const at = Number(cursor);
    if (sizes[at] > 0) await ask(`/${sizes[at]}`, {}, () => undefined);
    return { rows: [], next: at + 1 < sizes.length ? `${at + 1}` : undefined };
  };
  await gather(clientOf(await serveBytes()), {
    dataset: { source: 'crossref', page },
    input: {},
    limit: 1,
  } as never);
}

function readPage(url: string) {
  const loopbackAsPublic = {
    resolve: async () => [],
    isPublic: (address: string) => address === '127.0.0.1',
  };
  return new WebPages(clientOf(url), loopbackAsPublic).read({ url, offset: 0 }, { reader: 'test' });
}

export const services: Trials = {
  Sources: {
    'A reply, unpacked': edge('sourceReplyTooLarge', async (size) =>
      clientOf(await serveBytes()).ask({ source: 'crossref', path: `/${size}`, read: () => undefined }),
    ),
    "Requests that wait for a service's pace": edge('sourceBusy', async (count) => {
      const client = clientOf(await serveBytes(), [1, 3_600_000, 1]);
      const stop = new AbortController();
      const ask = (at: number) =>
        client.ask({ source: 'crossref', path: `/${at}`, read: () => undefined, signal: stop.signal });
      await ask(0);
      const waiting = times(count, (at) =>
        ask(at + 1).catch((error) => error === stop.signal.reason || Promise.reject(error)),
      );
      stop.abort();
      await Promise.all(waiting);
    }),
  },
  Literature: {
    'Works from each source in a page of a search': refused('limit', (limit, { api }) =>
      api.literature.search({ query: 'enzymes', limit }),
    ),
    'Works in a search that goes on': edge('searchTooLong', (count) => {
      const earlier = {
        kind: 'search',
        query: 'a',
        sources: [],
        works: times(count, (at) => workOf({ title: `${at}` })),
      };
      const snapshots = { read: () => earlier, keep: () => undefined, keepReplies: () => undefined };
      return searchToEnd({ snapshots } as never, { after: 'earlier' } as never);
    }),
    'Entries in a library': refused('libraryFull', (count) => {
      const work = workOf({ title: '' });
      const entries = new Map(times(count - 1, (at) => [`k${at}`, { key: `k${at}`, work }]));
      const admission = new Admission({ entries, removed: new Map() } as never);
      admission.admit({ work: workOf({ title: 'One more' }), from: {} });
      admission.commit();
    }),
    'A BibTeX or RIS file to import': refused('readerLimit', (size) =>
      readerOf('a.bib', sparse(size, '@book{a,'.padEnd(5000)))('referenceFile'),
    ),
    'A fetched full text': heavy(
      refused('fullTextNotFetched', async (size) => {
        const library = {
          shelf: { get: () => ({ work: { arxiv: `${size}`, pdfs: [] } }) },
          services: { sources: clientOf(await serveBytes()) },
          lookUp: async () => undefined,
          publish: () => undefined,
        };
        await fetchFullText(library as never, 'key', undefined);
      }),
    ),
    'Pages of a PDF that is imported or reviewed': refused('pages', (count) =>
      readerOf('a.pdf', pdf(count))('pdfPages'),
    ),
  },
  'Public data': {
    'Rows that `--limit` asks for': refused('limit', (limit, { api }) =>
      api.data.fetch({ projectId: 'a', dataset: 'a', input: {}, limit }),
    ),
    'A reply with data': refused('sourceReplyTooLarge', (size) => gatherPages([size])),
    'All replies of one fetch': heavy(
      refused('sourceReplyTooLarge', (size) =>
        gatherPages([...times(8, () => Math.floor(size / 8)), size % 8]),
      ),
    ),
    'Pages of one fetch': refused('pages', (count) => gatherPages(times(count, () => 0))),
    'A web page': refused('sourceReplyTooLarge', async (size) => readPage(`${await serveBytes()}/${size}`)),
    'Redirects of a web page': refused('tooManyRedirects', async (count) => {
      const { origin } = await serve(({ pathname }, response) => {
        const left = Number(pathname.slice(1));
        response.writeHead(left > 0 ? 302 : 200, { location: `/${left - 1}` }).end('The page');
      });
      await readPage(`${origin}/${count}`);
    }),
  },
  'The browser': {
    'Tabs of a conversation': heavy(
      refused('tabs', async (count, host) => {
        await host.api.settings.update({
          approval: 'full',
          browserMode: 'private',
          browserPath: findChromium(),
        });
        onTestFinished(() => host.api.settings.update({ approval: 'approve' }));
        const { origin } = await serve(() => 'A page');
        const { call } = await (await host.startTurn()).cue;
        await repeat(count, async () => {
          const { refused: reason } = await call('browser_open', { url: origin, newTab: true });
          if (reason) throw new Error(reason as string);
        });
      }),
    ),
    'Cells in a table that is saved': refused('browserTableTooLarge', (columns) =>
      flattened([[{ text: '', isHeading: false, columns, rows: 1 }]]),
    ),
  },
};
