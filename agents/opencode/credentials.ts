import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Problem } from '../../shared/problems/problem.ts';
import type { Credential } from '../provider-source.ts';
import { dataHome } from './program.ts';
import { replaceFileSync } from './replace-file.ts';

const Secrets = z.looseObject({ key: z.string(), access: z.string(), refresh: z.string() }).partial();
const AuthFile = z.record(z.string(), Secrets);
type AuthFile = z.infer<typeof AuthFile>;

// Keys go where OpenCode keeps its sign-ins, so there is one store, and none passes through an environment.
function authFile(home: string): string {
  return path.join(dataHome(home), 'opencode', 'auth.json');
}

function readAuthFile(home: string): AuthFile {
  const file = authFile(home);
  if (!existsSync(file)) return {};
  try {
    return AuthFile.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    // The parser's own message could quote a key.
    throw new Problem('storedDataDamaged', { path: file, detail: 'it is not a list of credentials' });
  }
}

export function readCredentials(home: string): Map<string, Credential> {
  return new Map(
    Object.entries(readAuthFile(home)).map(([providerId, { key, access, refresh }]) => [
      providerId,
      key ? { type: 'key', key } : { type: 'sign-in', tokens: [access ?? '', refresh ?? ''] },
    ]),
  );
}

export function saveKey(home: string, providerId: string, key: string | null): void {
  const credentials = readAuthFile(home);
  if (key === null) delete credentials[providerId];
  else credentials[providerId] = { type: 'api', key };
  mkdirSync(path.dirname(authFile(home)), { recursive: true, mode: 0o700 });
  replaceFileSync(authFile(home), JSON.stringify(credentials, null, 2), 0o600);
}
