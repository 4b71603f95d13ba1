import { z } from 'zod';
import { Problem } from '../../../shared/problems/problem.ts';
import { garbled, jsonOf, type Reply, textOf } from '../../sources/replies.ts';
import { inPath } from '../identifiers.ts';
import type { Ask, Index, Page } from './index.ts';

const Handle = z.object({ responseCode: z.int() });
const NO_SUCH_HANDLE = 100;
const Agencies = z.array(
  z.object({ DOI: z.string(), RA: z.string().optional(), status: z.string().optional() }),
);

/** Who registered each DOI, or null if it does not exist. One of which it is unsure is left out. */
export function agenciesOf(ask: Ask, dois: string[]): Promise<Map<string, string | null>> {
  return ask({
    path: `/ra/${dois.map(inPath).join(',')}`,
    read(reply) {
      const known = Agencies.parse(jsonOf(reply)).filter(
        ({ RA, status }) => RA ?? status === 'DOI does not exist',
      );
      return new Map(known.map(({ DOI, RA = null }) => [DOI.toLowerCase(), RA]));
    },
  });
}

/** Only its own code shows that a DOI does not exist. A bare 404 could be anybody's. */
async function confirm(ask: Ask, doi: string): Promise<Page> {
  let last: Reply | undefined;
  try {
    const { responseCode } = await ask({
      path: `/api/handles/${inPath(doi)}`,
      onReply: (reply) => (last = reply),
      read: (reply) => Handle.parse(jsonOf(reply)),
    });
    if (responseCode === NO_SUCH_HANDLE) return { works: [] };
  } catch (error) {
    if (last?.status !== 404) throw error;
    if (/"responseCode"\s*:\s*100\b/.test(textOf(last))) return { works: [] };
    throw garbled('doi.org', last, undefined);
  }
  throw new Problem('workWithoutRecord', { id: doi, url: `https://doi.org/${inPath(doi)}` });
}

/** It has no records. It is asked last, to tell a DOI that nobody describes from one that does not exist. */
export const doi: Index = {
  lookUp: (ask, ids) => (ids.doi ? confirm(ask, ids.doi) : undefined),
};
