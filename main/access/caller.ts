import type { Access } from '../../shared/api/method.ts';
import type { Level } from '../../shared/domain/access.ts';
import { Problem } from '../../shared/problems/problem.ts';

/** Rights follow the token and never the peer's address, since a tunnel looks like loopback. */
export type Caller =
  | { role: 'anonymous' }
  | { role: 'owner' }
  | RemoteCaller
  | AgentCaller
  | { role: 'turn'; turnId: string };

/** Whoever holds the remote token, or has signed in to an account. */
export interface RemoteCaller {
  role: 'remote';
  level: Level;
  /** Of its token. */
  digest: string;
  account?: { id: string; name: string };
}

export interface AgentCaller {
  role: 'agent';
  projectId: string;
  /** Known for a process that serves one session. */
  sessionId?: string;
  /** That of every session which the process serves. */
  specialist?: string;
  /** Those sessions are an investigation's. */
  investigates?: boolean;
}

/** What the gate learns of a request. */
export interface Visit {
  caller: Caller;
  token: string;
  address: string;
  /** The User-Agent header. */
  client: string;
  /** It came to localhost, from this machine or through a tunnel. */
  isLocal: boolean;
}

function rightsOf(caller: Caller): readonly Access[] {
  switch (caller.role) {
    case 'anonymous':
      return [];
    case 'owner':
      return ['view', 'personal', 'operate', 'administer'];
    case 'remote':
      if (caller.level === 'full') return ['view', 'personal', 'operate'];
      // The remote token shares the owner's layout, so it has nothing of its own to change.
      return caller.account ? ['view', 'personal'] : ['view'];
    case 'agent':
      return ['report'];
    case 'turn':
      return ['converse'];
  }
}

export function may(caller: Caller, access: Access | undefined): boolean {
  return access !== undefined && (access === 'public' || rightsOf(caller).includes(access));
}

export function refuseUnlessPermitted(caller: Caller, access: Access | undefined, method: string): void {
  if (may(caller, access)) return;
  if (caller.role === 'anonymous') throw new Problem('tokenRefused');
  if (caller.role !== 'remote' || !may({ role: 'owner' }, access)) {
    throw new Problem('notPermitted', { method });
  }
  throw new Problem(caller.level === 'full' ? 'ownerOnly' : 'readOnlyAccess', { method });
}

export function accountOf(caller: Caller): RemoteCaller['account'] {
  return caller.role === 'remote' ? caller.account : undefined;
}
