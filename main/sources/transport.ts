import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { VERSION } from '../../shared/version.ts';
import type { Environment } from '../platform/environment.ts';

const LOOPBACK_NAMES = 'localhost,127.0.0.1,[::1]';

export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

export interface Transfer {
  /** For messages. */
  name: string;
  url: URL;
  headers?: Record<string, string>;
  json?: object;
  proxies: Proxies;
  /** A direct connection goes to these, whatever the name resolves to by then. */
  addresses?: LookupAddress[];
  megabytes: number;
  seconds: number;
  signal?: AbortSignal;
}

export interface Transferred {
  status: number;
  header: (name: string) => string | null;
  body: Buffer;
}

export function proxiesOf(chosen: string | null | undefined, environment: Environment): Proxies {
  const variable = (name: string): string => environment[name] ?? environment[name.toUpperCase()] ?? '';
  const excepted = variable('no_proxy');
  return {
    httpProxy: chosen ?? variable('http_proxy'),
    httpsProxy: chosen ?? variable('https_proxy'),
    noProxy: excepted === '*' ? excepted : `${LOOPBACK_NAMES},${excepted}`,
  };
}

/** One GET, or a POST of `json`, within limits. It follows no redirect, and any status is a result. */
export async function transfer(request: Transfer): Promise<Transferred> {
  const { name, url, headers, json, proxies, addresses, megabytes, seconds, signal } = request;
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const lookup: LookupFunction = (_host, _options, answer) => answer(null, addresses ?? []);
  const deadline = AbortSignal.timeout(seconds * 1000);
  await using connections = new AsyncDisposableStack();
  let isAnswered = false;
  try {
    const dispatcher = connections.adopt(
      new EnvHttpProxyAgent({ ...proxies, connect: addresses && { lookup, autoSelectFamily: true } }),
      (agent) => agent.destroy(),
    );
    const response = await fetch(url, {
      dispatcher,
      redirect: 'manual',
      ...(json && { method: 'POST', body: JSON.stringify(json) }),
      headers: {
        'user-agent': `Benchtop/${VERSION}`,
        ...(json && { 'content-type': 'application/json' }),
        ...headers,
      },
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
    });
    isAnswered = true;
    const chunks: Uint8Array[] = [];
    let size = 0;
    // Counted as it is unpacked, since a small reply can unpack to any size.
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > megabytes * 2 ** 20) throw new Problem('sourceReplyTooLarge', { name, megabytes });
      chunks.push(chunk);
    }
    return {
      status: response.status,
      header: (field) => response.headers.get(field),
      body: Buffer.concat(chunks),
    };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Problem) throw error;
    if (deadline.aborted) throw new Problem('sourceTimedOut', { name, seconds });
    if (isAnswered) throw new Problem('sourceGarbled', { name, detail: 'it breaks off' });
    throw new Problem('sourceUnreachable', { name, detail: causeOf(error) });
  }
}

/** The outer messages only say that the fetch failed, and one may quote the address with its key. */
function causeOf(error: unknown): string {
  const { cause, code } = Object(error) as { cause?: unknown; code?: unknown };
  if (cause) return causeOf(cause);
  return typeof code === 'string' && !code.startsWith('UND_')
    ? code
    : messageOf(error).replaceAll(/\w+:\/\/\S+/g, '');
}
