import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** One reply of the model. A step with a tool call is followed by the next step. */
export interface Step {
  reasoning?: string;
  /** A function gets the result of the last tool call, so an answer can quote real output. */
  say?: string | ((lastResult: string) => string);
  call?: [tool: string, input: object];
  /** Refuse the request. */
  fail?: { status: number; message: string };
  /** End in mid-answer, by dropping the connection or by closing it as if all were well. */
  cut?: 'reset' | 'close';
  /** Wait for this before the reply ends. */
  hold?: Promise<unknown>;
}

interface Message {
  role: string;
  content: string | { text?: string }[] | null;
}

export interface ModelRequest {
  model: string;
  messages: Message[];
  tools?: { function: { name: string } }[];
  reasoning_effort?: string;
}

export const SCRIPTED_KEY = 'scripted-key-4f1c9a';
export const SCRIPTED_MODELS = ['m1', 'm2'];

/**
 * An OpenAI-compatible server on loopback. It plays the script whose cue occurs in the last user message,
 * at the step given by the number of tool results since.
 */
export class ScriptedModel implements AsyncDisposable {
  readonly requests: ModelRequest[] = [];
  readonly #scripts = new Map<string, Step[]>();
  readonly #server = createServer((request, response) => void this.#answer(request, response));
  #calls = 0;

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.#server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get baseUrl(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/v1`;
  }

  on(cue: string, ...steps: Step[]): this {
    this.#scripts.set(cue, steps);
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.closeAllConnections();
    await this.#server[Symbol.asyncDispose]();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.authorization !== `Bearer ${SCRIPTED_KEY}`) {
      return sendJson(response, 401, { error: { message: 'Incorrect API key provided' } });
    }
    if (request.url === '/v1/models') {
      return sendJson(response, 200, { data: SCRIPTED_MODELS.map((id) => ({ id })) });
    }
    if (request.url !== '/v1/chat/completions') {
      return sendJson(response, 404, { error: { message: 'Not found' } });
    }

    const body = (await json(request)) as ModelRequest;
    this.requests.push(body);
    const exchange = body.messages.slice(body.messages.findLastIndex(({ role }) => role === 'user'));
    const results = exchange.filter(({ role }) => role === 'tool');
    const script = [...this.#scripts].findLast(([cue]) => textOf(exchange[0]).includes(cue))?.[1];
    await this.#play(
      script?.[results.length] ?? { say: 'Nothing more is scripted.' },
      textOf(results.at(-1)),
      response,
    );
  }

  async #play(step: Step, lastResult: string, response: ServerResponse): Promise<void> {
    if (step.fail) {
      response.setHeader('retry-after-ms', '50');
      return sendJson(response, step.fail.status, { error: { message: step.fail.message } });
    }
    const send = (delta: object, ending: { finish_reason?: string; usage?: object } = {}) => {
      const chunk = {
        choices: [{ index: 0, delta, finish_reason: ending.finish_reason }],
        usage: ending.usage,
      };
      return new Promise((flushed) => response.write(`data: ${JSON.stringify(chunk)}\n\n`, flushed));
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const text = typeof step.say === 'function' ? step.say(lastResult) : step.say;
    for (const word of words(step.reasoning)) await send({ reasoning_content: word });
    for (const word of words(text)) await send({ content: word });
    await step.hold;
    if (step.cut === 'reset') return void response.destroy();
    if (step.cut === 'close') return void response.end();
    if (step.call) {
      const [name, input] = step.call;
      const call = { name, arguments: JSON.stringify(input) };
      await send({
        tool_calls: [{ index: 0, id: `call_${++this.#calls}`, type: 'function', function: call }],
      });
    }
    const usage = { prompt_tokens: 1200, completion_tokens: 80 };
    await send({}, { finish_reason: step.call ? 'tool_calls' : 'stop', usage });
    response.end('data: [DONE]\n\n');
  }
}

/** What a sound model does when the Test button asks: `model.on(...CONNECTION_TEST)`. */
export const CONNECTION_TEST: [cue: string, ...steps: Step[]] = [
  'connection test',
  { call: ['read', { filePath: 'probe.txt' }] },
  { say: 'pipette' },
];

export function bash(command: string): Step {
  return { call: ['bash', { command }] };
}

export function write(filePath: string, content: string): Step {
  return { call: ['write', { filePath, content }] };
}

function words(text = ''): string[] {
  return text.match(/\s*\S+\s*/g) ?? [];
}

function textOf(message: Message | undefined): string {
  const content = message?.content ?? '';
  return typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
