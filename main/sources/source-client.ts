import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import type { SourceId } from '../../shared/domain/source.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { type Service, SERVICES } from './catalogue.ts';
import { failureOf, garbled, type Reply, replyOf } from './replies.ts';
import { isOn, readSourceSettings, type SourceSettings } from './source-settings.ts';
import { type Proxies, proxiesOf, transfer, type Transferred } from './transport.ts';

const CACHE_BYTES = 32 * 2 ** 20;
const MAX_WAITING = 100;
const MAX_RETRIES = 2;
const MAX_REDIRECTS = 3;
/** A service that asks for a longer pause is not asked again until it is over. */
const MAX_PAUSE_MS = 10_000;
const DEFAULT_PAUSE_MS = 1000;

export interface Inquiry<Value> {
  source: SourceId;
  /** A path on the service's host, or a whole address for another of its hosts. */
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Makes it a POST, for a question that is too long for an address. */
  json?: object;
  /** Throws unless the reply is whole. Only then is it cached. */
  read: (reply: Reply) => Value;
  /** Gets every reply, errors and cached ones too. */
  onReply?: (reply: Reply) => void;
  /** How long a reply may be given again. 0 always asks. */
  freshSeconds?: number;
  megabytes?: number;
  seconds?: number;
  signal?: AbortSignal;
}

interface Dependencies {
  stateDir: string;
  environment: Promise<Environment>;
}

/** The one way to a public service: its switch, key, pace, limits and cache. */
export class SourceClient {
  readonly #dependencies: Dependencies;
  readonly #services: Record<SourceId, Service>;
  readonly #queues = new Map<SourceId, PQueue>();
  readonly #pausedUntil = new Map<string, number>();
  readonly #cache = new LRUCache<string, Reply>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ size }) => size + 1000,
  });

  constructor(dependencies: Dependencies, services = SERVICES) {
    this.#dependencies = dependencies;
    this.#services = services;
  }

  isOn(source: SourceId): boolean {
    return isOn(readSourceSettings(this.#dependencies.stateDir), source);
  }

  async proxies(): Promise<Proxies> {
    const { stateDir, environment } = this.#dependencies;
    return proxiesOf(readSourceSettings(stateDir).proxy, await environment);
  }

  /** Fails with a `source…` problem. `sourceLacks` is the service's "not found". */
  async ask<Value>(inquiry: Inquiry<Value>): Promise<Value> {
    const { source: id, read, onReply, freshSeconds = 3600 } = inquiry;
    const { name, key } = this.#services[id];
    const settings = readSourceSettings(this.#dependencies.stateDir);
    if (!isOn(settings, id)) throw new Problem('sourceOff', { name, id });
    if (key?.isRequired && !settings.sources[id]?.key) {
      throw new Problem('sourceNeedsKey', { name, id, signUp: key.signUp });
    }
    const url = addressOf(inquiry, this.#services[id], settings);
    const question = url.href + (JSON.stringify(inquiry.json) ?? '');
    const cached = this.#cache.get(question);
    const isFresh = cached && Date.now() - Date.parse(cached.time) < freshSeconds * 1000;
    const reply = isFresh ? cached : await this.#fetch(inquiry, url, settings);
    onReply?.(reply);
    const failure = failureOf(name, reply);
    if (failure) throw failure;
    try {
      const value = read(reply);
      this.#cache.set(question, reply);
      return value;
    } catch (error) {
      throw garbled(name, reply, error);
    }
  }

  async #fetch(inquiry: Inquiry<unknown>, url: URL, settings: SourceSettings): Promise<Reply> {
    const { source, signal } = inquiry;
    const { key, mirror } = settings.sources[source] ?? {};
    // A new key has a new allowance.
    const allowance = `${source} ${mirror} ${key}`;
    let [target, retries, redirects] = [url, 0, 0];
    for (;;) {
      const send = async (): Promise<Transferred> => {
        await this.#sitOut(source, allowance, signal);
        return this.#send(inquiry, target, settings);
      };
      // A mirror is the user's own, and sets its own limits.
      const { status, header, body } = await (mirror ? send() : this.#queueOf(source).add(send, { signal }));
      const moved = status >= 300 && status < 400 && URL.parse(header('location') ?? '', target.href);
      // To another host, a redirect would carry the key away.
      if (moved && moved.origin === url.origin && (redirects += 1) <= MAX_REDIRECTS) target = moved;
      else if (status === 429 || (status === 503 && header('retry-after'))) {
        const pauseMs = pauseOf(header('retry-after')) ?? DEFAULT_PAUSE_MS * 2 ** retries;
        this.#pausedUntil.set(allowance, Date.now() + pauseMs);
        if ((retries += 1) > MAX_RETRIES) return replyOf(url.href, status, Buffer.alloc(0));
      } else return replyOf(url.href, status, without(body, [key, settings.contact]));
    }
  }

  async #sitOut(source: SourceId, allowance: string, signal: AbortSignal | undefined): Promise<void> {
    const leftMs = (this.#pausedUntil.get(allowance) ?? 0) - Date.now();
    if (leftMs > MAX_PAUSE_MS) {
      throw new Problem('sourceBusy', {
        name: this.#services[source].name,
        minutes: Math.ceil(leftMs / 60_000),
      });
    }
    if (leftMs > 0) await delay(leftMs, undefined, { signal });
  }

  async #send(
    { source, json, megabytes = 10, seconds = 30, signal }: Inquiry<unknown>,
    target: URL,
    settings: SourceSettings,
  ): Promise<Transferred> {
    const { name, key: place, contact } = this.#services[source];
    const key = settings.sources[source]?.key;
    const [url, headers] = [new URL(target), {} as Record<string, string>];
    if (key && place && 'header' in place) headers[place.header] = key;
    if (key && place && 'parameter' in place) url.searchParams.set(place.parameter, key);
    if (contact && settings.contact) url.searchParams.set(contact, settings.contact);
    return transfer({ name, url, headers, json, proxies: await this.proxies(), megabytes, seconds, signal });
  }

  #queueOf(source: SourceId): PQueue {
    const { name, pace } = this.#services[source];
    const [intervalCap, interval, concurrency] = pace;
    const queue =
      this.#queues.get(source) ?? new PQueue({ intervalCap, interval, concurrency, strict: true });
    this.#queues.set(source, queue);
    if (queue.size >= MAX_WAITING) throw new Problem('sourceBusy', { name, minutes: 1 });
    return queue;
  }
}

function addressOf(
  { source, path, query = {} }: Inquiry<unknown>,
  { origin }: Service,
  settings: SourceSettings,
): URL {
  const own = new URL(path, origin);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) own.searchParams.set(name, String(value));
  }
  const mirror = URL.parse(settings.sources[source]?.mirror ?? '');
  return mirror
    ? new URL(mirror.origin + mirror.pathname.replace(/\/$/, '') + own.pathname + own.search)
    : own;
}

/** `Retry-After` is a number of seconds, or a date. */
function pauseOf(value: string | null): number | undefined {
  const ms = /^\d+$/.test(value ?? '') ? Number(value) * 1000 : Date.parse(value ?? '') - Date.now();
  return Number.isNaN(ms) ? undefined : ms;
}

/** A reply may repeat its request, in an error or in the link to its next page. */
function without(body: Buffer, secrets: (string | null | undefined)[]): Buffer {
  const spellings = secrets.flatMap((secret) => (secret ? [secret, encodeURIComponent(secret)] : []));
  const present = spellings.filter((secret) => body.includes(secret));
  if (present.length === 0 || body.subarray(0, 5).toString() === '%PDF-') return body;
  return Buffer.from(
    present.reduce((text, secret) => text.replaceAll(secret, 'hidden'), body.toString('latin1')),
    'latin1',
  );
}
