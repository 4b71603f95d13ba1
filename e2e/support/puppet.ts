import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import type { Api } from '../../shared/api/contract.ts';

export interface Move {
  say?: string;
  /** Of this turn, in dollars. */
  cost?: number;
  fail?: string;
}

export interface Cue {
  prompt: string;
  /** Of the agent's process. */
  pid: number;
  /** Calls one of Benchtop's tools. A refusal comes back as `{ refused }`. */
  call: (tool: string, input: object) => Promise<Record<string, unknown>>;
  listTools: () => Promise<string[]>;
}

/** Plays the agent `puppet`, a real ACP process with no model, from the test's own code. */
export class Puppet implements AsyncDisposable {
  play: (cue: Cue) => Move | void | Promise<Move | void> = () => ({});
  readonly #server = createServer((request, response) => void this.#answer(request, response));

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { prompt, tools, pid } = (await json(request)) as { prompt: string; tools; pid: number };
    const call = async (name: string, input: object) => {
      const { isError, content } = await askTools(tools, 'tools/call', { name, arguments: input });
      return isError ? { refused: content[0].text } : JSON.parse(content[0].text);
    };
    const listTools = async () => (await askTools(tools, 'tools/list', {})).tools.map(({ name }) => name);
    const move = await Promise.try(this.play, { prompt, pid, call, listTools }).catch((error) => ({
      fail: String(error),
    }));
    response.end(JSON.stringify(move ?? {}));
  }

  static async join(api: Api): Promise<Puppet> {
    const puppet = new Puppet();
    await once(puppet.#server.listen(0, '127.0.0.1'), 'listening');
    const address = `http://127.0.0.1:${(puppet.#server.address() as AddressInfo).port}`;
    await api.agents.add({
      agentId: 'puppet',
      command: [process.execPath, path.join(import.meta.dirname, 'puppet-agent.js'), address],
    });
    return puppet;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.closeAllConnections();
    await this.#server[Symbol.asyncDispose]();
  }
}

async function askTools({ url, headers: [{ name, value }] }, method: string, params: object) {
  const reply = await fetch(url, {
    method: 'POST',
    headers: {
      [name]: value,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  });
  return JSON.parse(/^data: (.*"result".*)$/m.exec(await reply.text())?.[1] ?? '').result;
}
