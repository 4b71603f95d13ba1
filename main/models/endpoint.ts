import { z } from 'zod';
import { messageOf, Problem } from '../../shared/problems/problem.ts';

const TIMEOUT_MS = 15_000;
const MAX_MODELS = 1000;

const ModelList = z.object({ data: z.array(z.object({ id: z.string().min(1).max(200) })) });

/** Asks an OpenAI-compatible server which models it has. The address is used as it was typed. */
export async function discoverModels(baseUrl: string, key: string | undefined): Promise<string[]> {
  const url = `${baseUrl.replace(/\/$/, '')}/models`;
  const response = await fetch(url, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Problem('endpointUnreachable', {
      url: baseUrl,
      detail: messageOf(cause) || 'connection refused',
    });
  });

  const status = `HTTP ${response.status}`;
  if (response.status === 401 || response.status === 403) {
    throw new Problem('modelKeyRefused', { provider: new URL(url).host, detail: status });
  }
  const models = ModelList.safeParse(await response.json().catch(() => undefined)).data?.data;
  if (!models?.length) {
    throw new Problem('endpointListsNoModels', {
      url,
      detail: response.ok ? 'no list in its reply' : status,
    });
  }
  return models.slice(0, MAX_MODELS).map(({ id }) => id);
}
