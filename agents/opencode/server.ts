import { EventSourceParserStream } from 'eventsource-parser/stream';
import { z } from 'zod';

const Refusal = z.object({ name: z.string(), data: z.object({ message: z.string().optional() }).optional() });

export class RequestRefused extends Error {
  readonly status: number;

  constructor(status: number, message = `HTTP ${status}`) {
    super(message);
    this.status = status;
  }
}

/** OpenCode's own HTTP API. Calls apply to the folder in which it was started. */
export class OpenCodeServer {
  readonly #url: string;
  readonly #authorization: string;

  constructor(url: string, password: string) {
    this.#url = url;
    this.#authorization = `Basic ${btoa(`opencode:${password}`)}`;
  }

  async get<Reply>(route: string, schema: z.ZodType<Reply>): Promise<Reply> {
    return schema.parse(await (await this.#request(route, {})).json());
  }

  async post(route: string, body: object): Promise<unknown> {
    return (await this.#request(route, { method: 'POST', body: JSON.stringify(body) })).json();
  }

  async *events(signal: AbortSignal): AsyncGenerator {
    const { body } = await this.#request('/event', { signal });
    if (!body) return;
    for await (const { data } of body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())) {
      yield JSON.parse(data);
    }
  }

  async #request(route: string, init: RequestInit): Promise<Response> {
    const headers = { authorization: this.#authorization, 'content-type': 'application/json' };
    const response = await fetch(this.#url + route, { ...init, headers });
    if (response.ok) return response;
    const refusal = Refusal.safeParse(await response.json().catch(() => undefined)).data;
    throw new RequestRefused(response.status, refusal?.data?.message ?? refusal?.name);
  }
}
