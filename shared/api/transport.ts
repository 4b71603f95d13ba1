import { Problem } from '../problems/problem.ts';

export const API_PREFIX = '/v1';
export const SOCKET_PATH = `${API_PREFIX}/socket`;
export const MCP_PATH = `${API_PREFIX}/mcp`;
/** Files for frames and players lie below this, behind a pass. */
export const SHOWN_PREFIX = '/shown';
export const MAX_REQUEST_BYTES = 16 * 1024 * 1024;

const MESSAGE_TOO_BIG = 1009;

export const SOCKET_PROTOCOL = 'benchtop';
export const TOKEN_PROTOCOL_PREFIX = 'bearer.';

/** Characters that are legal both in a header and in a WebSocket subprotocol. */
export const TOKEN_PATTERN = /^[\w.~+-]+$/;

/** Where a host listens, and the token that opens it. */
export interface GatewayAddress {
  url: string;
  token: string;
}

/** A browser cannot set headers on a WebSocket, and URLs end up in logs, so the token rides as a subprotocol. */
export function socketArguments({ url, token }: GatewayAddress): [url: string, protocols: string[]] {
  const base = url.replace(/^http/, 'ws').replace(/\/+$/, '');
  return [base + SOCKET_PATH, [SOCKET_PROTOCOL, TOKEN_PROTOCOL_PREFIX + token]];
}

/** Why the calls that were open have failed, from the code with which their socket closed. */
export function explainClosing(code: number | undefined): Problem {
  return code === MESSAGE_TOO_BIG
    ? new Problem('requestTooLarge', { limit: `${MAX_REQUEST_BYTES / 2 ** 20} MB` })
    : new Problem('connectionLost');
}

/** A fragment is never sent, so the code stays out of every log. */
export function signInLink(url: string, code: string): string {
  return `${url}/#code=${code}`;
}

/** The desktop window's own scheme. No web page can have this origin. */
export const DESKTOP_ORIGIN = 'benchtop://app';
