import path from 'node:path';
import { StoragePolicy } from '../../../shared/domain/storage.ts';
import { recordsPath } from '../../projects/project-folder.ts';
import { readDocument, writeDocument } from '../../store/document.ts';

const DEFAULT_POLICY: StoragePolicy = { maxStoredBytes: 100 * 2 ** 20, restricted: [] };
const FORMAT = { version: 1, schema: StoragePolicy.partial().loose() };

const SECRET_NAMES = [
  /(^|\/)(\.env(\.[^/]*)?|[^/]+\.env|\.envrc|\.renviron|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials)$/i,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)[^/]*|\.?(credentials|secrets?|token)(\.(json|ya?ml|toml|ini|txt))?)$/i,
  /(^|\/)(client_secret[^/]*\.json|service[-_]account[^/]*\.json|kaggle\.json|api[-_]?keys?(\.\w+)?)$/i,
  /\.(pem|key|p12|pfx|jks|keystore|kdbx|ppk)$/i,
  /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.?secrets)\//i,
];

export function readPolicy(root: string): StoragePolicy {
  return { ...DEFAULT_POLICY, ...readDocument(recordsPath(root, 'storage.json'), FORMAT) };
}

export function updatePolicy(root: string, changes: Partial<StoragePolicy>): StoragePolicy {
  const file = recordsPath(root, 'storage.json');
  writeDocument(file, FORMAT, { ...readDocument(file, FORMAT), ...changes });
  return readPolicy(root);
}

/** Whether a file's bytes must never be copied or exported. Letter case is ignored, to err on the safe side. */
export function isConfidential(policy: StoragePolicy, projectPath: string): boolean {
  if (SECRET_NAMES.some((pattern) => pattern.test(projectPath))) return true;
  const segments = projectPath.toLowerCase().split('/');
  return policy.restricted.some((typed) => {
    const pattern = typed
      .toLowerCase()
      .replaceAll('\\', '/')
      .replaceAll(/^\.?\/|\/$/g, '');
    return segments.some((segment, depth) => {
      const candidate = pattern.includes('/') ? segments.slice(0, depth + 1).join('/') : segment;
      return candidate === pattern || path.posix.matchesGlob(candidate, pattern);
    });
  });
}
