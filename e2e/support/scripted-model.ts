import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { chatCompletions } from './dialects/chat-completions.ts';
import type { Heard, ReplyWriter } from './dialects/dialect.ts';
import { generateContent } from './dialects/generate-content.ts';
import { messages } from './dialects/messages.ts';
import { responses } from './dialects/responses.ts';
import { callFor } from './dialects/tool-names.ts';
import { sendJson } from './requests.ts';

const DIALECTS = [chatCompletions, messages, responses, generateContent];

/** One reply of the model. A step with a tool call is followed by the next step. */
export interface Step {
  reasoning?: string;
  /** A function gets the result of the last tool call, so an answer can quote real output. */
  say?: string | ((lastResult: string) => string);
  /** A function gets the results of all the calls so far. */
  call?: [tool: string, input: object | ((results: string[]) => object)];
  /** Refuse the request. */
  fail?: { status: number; message: string };
  /** End in mid-answer, by dropping the connection or by closing it as if all were well. */
  cut?: 'reset' | 'close';
  /** For a benchmark: the time between words. */
  wordMs?: number;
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
const SCRIPTED_MODELS = ['m1', 'm2'];

/**
 * A model's server on loopback, in the API of each agent. It plays the script whose cue occurs in the last user message,
 * at the step given by the number of tool results since.
 */
export class ScriptedModel implements AsyncDisposable {
  /** As they were sent. The type is that of OpenCode's. */
  readonly requests: ModelRequest[] = [];
  readonly heard: Heard[] = [];
  readonly #scripts = new Map<string, Step[]>();
  readonly #server = createServer((request, response) => void this.#answer(request, response));
  #calls = 0;

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.#server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  get baseUrl(): string {
    return `${this.origin}/v1`;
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
    const { url = '', headers } = request;
    const key =
      headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization?.replace('Bearer ', '');
    if (key !== SCRIPTED_KEY) {
      return sendJson(response, 401, { error: { message: 'Incorrect API key provided' } });
    }
    if (url === '/v1/models') return sendJson(response, 200, { data: SCRIPTED_MODELS.map((id) => ({ id })) });
    const dialect = DIALECTS.find(({ route }) => route.test(url));
    if (!dialect) return sendJson(response, 404, { error: { message: 'Not found' } });

    const body = (await json(request)) as ModelRequest;
    const heard = dialect.hear(body, url);
    this.requests.push(body);
    this.heard.push(heard);
    const script = [...this.#scripts].findLast(([cue]) => heard.prompt.includes(cue))?.[1];
    const step = script?.[heard.results.length];
    // A request with no tools is for a title or the like.
    const played =
      step && (!step.call || heard.tools.length > 0) ? step : { say: 'Nothing more is scripted.' };
    if (played.fail) {
      response.setHeader('retry-after-ms', '50');
      return sendJson(response, played.fail.status, { error: { message: played.fail.message } });
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    await this.#play(played, heard, dialect.reply(response, body), response);
  }

  async #play(
    step: Step,
    { results, tools }: Heard,
    reply: ReplyWriter,
    response: ServerResponse,
  ): Promise<void> {
    await reply.think(words(step.reasoning));
    const said = words(typeof step.say === 'function' ? step.say(results.at(-1) ?? '') : step.say);
    for (const part of step.wordMs ? said.map((word) => [word]) : [said]) {
      if (response.destroyed) return;
      await reply.say(part);
      if (step.wordMs) await setTimeout(step.wordMs);
    }
    await step.hold;
    if (step.cut === 'reset') return void response.destroy();
    if (step.cut === 'close') return void response.end();
    const [tool, given] = step.call ?? [];
    const [name, input] = tool
      ? callFor(tools, [tool, typeof given === 'function' ? given(results) : given])
      : [];
    await reply.end(name && input && { id: `call_${++this.#calls}`, name, input });
  }
}

/** What a sound model does when the Test button asks: `model.on(...CONNECTION_TEST)`. */
export const CONNECTION_TEST: [cue: string, ...steps: Step[]] = [
  'connection test',
  { call: ['read', { filePath: 'probe.txt' }] },
  { say: 'pipette' },
];

/** `escalated` has Codex ask to leave its own sandbox, which is the only time that it asks. */
export function bash(command: string, { escalated = false } = {}): Step {
  return { call: ['bash', { command, escalated }] };
}

export function write(filePath: string, content: string): Step {
  return { call: ['write', { filePath, content }] };
}

function words(text = ''): string[] {
  return text.match(/\s*\S+\s*/g) ?? [];
}
