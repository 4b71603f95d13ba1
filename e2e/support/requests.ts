import { type IncomingMessage, request as plainRequest, type ServerResponse } from 'node:http';
import { type RequestOptions, request as secureRequest } from 'node:https';
import { text } from 'node:stream/consumers';

export const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': btoa('sixteen bytes ok'),
};

export interface Reply {
  status: number;
  body: string;
  /** The problem's, if it is one. */
  code?: string;
}

/** Unlike `fetch`, it sends any Host, and can ask for an upgrade. A stream is left unread. */
export async function call(
  url: string,
  { token, json, ...options }: RequestOptions & { token?: string; json?: object } = {},
): Promise<Reply> {
  const body = json && JSON.stringify(json);
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }),
    ...(options.headers as object),
  };
  const request = url.startsWith('https') ? secureRequest : plainRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method: json ? 'POST' : 'GET', agent: false, ...options, headers }, resolve)
      .on('upgrade', (upgraded, socket) => resolve(socket.destroy() && upgraded))
      .on('error', reject)
      .end(body);
  });
  const status = response.statusCode;
  const isStream = status === 101 || response.headers['content-type']?.includes('event-stream');
  const said = isStream ? '' : await text(response).catch(() => '');
  response.destroy();
  return {
    status,
    body: said,
    code: status >= 400 && said.startsWith('{') ? JSON.parse(said).data?.code : undefined,
  };
}

/** A second loopback address, which the host treats as it does the network's. Linux has it unasked. */
export function fromNetwork(url: string): string {
  return url.replace('127.0.0.1', '127.0.0.2');
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
