import { Problem } from '../../../shared/problems/problem.ts';

/** Any other code is that of the remote command. */
const SSH_FAILED = 255;
const LINES_SHOWN = 3;

export function explainFailure(name: string, code: number | null, stderr: string): Problem {
  const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  const detail = lines.slice(-LINES_SHOWN).join(' ');
  if (code !== SSH_FAILED && code !== null) {
    return new Problem('machineCommandFailed', { name, detail: detail || `exit code ${code}` });
  }
  if (/HOST IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/.test(stderr)) {
    const named = lines.filter((line) => /^(SHA256:|Offending )/.test(line));
    return new Problem('machineKeyChanged', { name, detail: named.join(' ') || detail });
  }
  if (stderr.includes('Host key verification failed')) return new Problem('machineKeyUnknown', { name });
  const refusal = lines.findLast((line) =>
    /Permission denied \(|Too many authentication failures/.test(line),
  );
  if (refusal) return new Problem('machineNeedsSignIn', { name, detail: refusal });
  return new Problem('machineUnreachable', { name, detail: detail || 'the connection was lost.' });
}
