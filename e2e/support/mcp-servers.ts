import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json, text } from 'node:stream/consumers';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer as createReference } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { sendJson } from './requests.ts';
import { REPOSITORY } from './sandbox.ts';

const program = (...args: string[]) => ({ transport: 'stdio' as const, command: process.execPath, args });

/** The reference server, over stdio. */
export const REFERENCE = program(
  path.join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js'),
);
export const UNRULY = program(path.join(import.meta.dirname, 'unruly-server.ts'));

/**
 * The reference server on loopback, since its own command listens on every interface. It is at `/mcp`, at `/sse` with
 * the older transport, and at `/guarded` behind an authorisation server whose user always agrees.
 */
export class RemoteServer implements AsyncDisposable {
  readonly sessions = new Map();
  readonly accessTokens = new Set<string>();
  readonly refreshTokens = new Set<string>();
  /** Every secret that it has given out. */
  readonly issued: string[] = [];
  readonly clients = new Set(['given-client']);
  lastHeaders: IncomingMessage['headers'] = {};
  readonly #codes = new Map<string, URLSearchParams>();
  readonly #cleanUps = new DisposableStack();
  readonly #server = createServer((request, response) => void this.#answer(request, response));

  static async start(): Promise<RemoteServer> {
    const remote = new RemoteServer();
    await once(remote.#server.listen(0, '127.0.0.1'), 'listening');
    return remote;
  }

  at(route: string): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${route}`;
  }

  dropConnections(): void {
    this.sessions.clear();
    this.#server.closeAllConnections();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#cleanUps.dispose();
    this.dropConnections();
    await this.#server[Symbol.asyncDispose]();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams } = new URL(this.at(request.url ?? ''));
    this.lastHeaders = request.headers;
    switch (`${request.method} ${pathname}`) {
      case 'GET /resource':
        return sendJson(response, 200, {
          resource: this.at('/guarded'),
          authorization_servers: [this.at('')],
        });
      case 'GET /.well-known/oauth-authorization-server':
        return sendJson(response, 200, {
          issuer: this.at(''),
          authorization_endpoint: this.at('/authorize'),
          token_endpoint: this.at('/token'),
          registration_endpoint: this.at('/register'),
          response_types_supported: ['code'],
          code_challenge_methods_supported: ['S256'],
        });
      case 'POST /register': {
        const client = { ...((await json(request)) as object), client_id: randomUUID() };
        this.clients.add(client.client_id);
        return sendJson(response, 201, client);
      }
      case 'GET /authorize': {
        const code = randomUUID();
        this.#codes.set(code, searchParams);
        const location = `${searchParams.get('redirect_uri')}?code=${code}&state=${searchParams.get('state')}`;
        return response.writeHead(302, { location }).end();
      }
      case 'POST /token':
        return this.#grant(new URLSearchParams(await text(request)), response);
      case 'GET /sse': {
        const transport = new SSEServerTransport('/messages', response);
        this.sessions.set(transport.sessionId, transport);
        return this.#serve(transport);
      }
      case 'POST /messages':
        return (
          this.sessions.get(searchParams.get('sessionId'))?.handlePostMessage(request, response) ??
          sendJson(response, 404, {})
        );
    }
    if (pathname === '/guarded' && !this.accessTokens.has(request.headers.authorization?.slice(7) ?? '')) {
      response.setHeader('www-authenticate', `Bearer resource_metadata="${this.at('/resource')}"`);
      return sendJson(response, 401, { error: 'invalid_token' });
    }
    return ['/mcp', '/guarded'].includes(pathname)
      ? this.#stream(request, response)
      : sendJson(response, 404, {});
  }

  async #stream(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const known = request.headers['mcp-session-id'];
    if (known) {
      return this.sessions.get(known)?.handleRequest(request, response) ?? sendJson(response, 404, {});
    }
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.sessions.set(id, transport),
    });
    await this.#serve(transport);
    await transport.handleRequest(request, response);
  }

  #serve(transport): Promise<void> {
    const { server, cleanup } = createReference();
    this.#cleanUps.defer(() => cleanup());
    return server.connect(transport);
  }

  /** A code needs its verifier, and a refresh token is good once. */
  #grant(form: URLSearchParams, response: ServerResponse): void {
    const challenge = this.#codes.get(form.get('code') ?? '')?.get('code_challenge');
    const isGood =
      this.refreshTokens.delete(form.get('refresh_token') ?? '') ||
      challenge === hash('sha256', form.get('code_verifier') ?? '', 'base64url');
    if (!isGood || !this.clients.has(form.get('client_id') ?? '')) {
      return sendJson(response, 400, { error: 'invalid_grant' });
    }
    const [access, refresh] = [randomUUID(), randomUUID()];
    this.accessTokens.add(access);
    this.refreshTokens.add(refresh);
    this.issued.push(access, refresh);
    sendJson(response, 200, { access_token: access, refresh_token: refresh, token_type: 'Bearer' });
  }
}
