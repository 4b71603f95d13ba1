import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { outsideArchive } from '../platform/resources.ts';
import { RECORDS_FOLDER } from '../projects/project-folder.ts';

const SKIPPED = [
  `${RECORDS_FOLDER}*`,
  '.git',
  '.venv',
  '.pixi',
  'node_modules',
  'site-packages',
  '__pycache__',
];
const MAX_OUTPUT_LENGTH = 64_000_000;

interface Scan {
  root: string;
  flags: string[];
  /** What ends each record that it prints. */
  separator: string;
  /** Returns whether more are wanted. */
  onRecord: (record: string) => boolean;
  signal?: AbortSignal;
}

/**
 * Runs ripgrep over a project, and follows no links. It reads no `.gitignore`, since data and results are often
 * named there.
 */
export async function ripgrep({
  root,
  flags,
  separator,
  onRecord,
  signal,
}: Scan): Promise<{ complete: boolean; complaint: string }> {
  const { rgPath } = await import('@vscode/ripgrep');
  const scope = ['--hidden', '--no-ignore', ...SKIPPED.map((name) => `--glob=!${name}`)];
  const child = spawn(outsideArchive(rgPath), ['--no-config', '--no-messages', ...flags, ...scope, '.'], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  let complete = true;
  const stop = (): void => {
    complete = false;
    child.kill();
  };
  let rest = '';
  let printed = 0;
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    if (!complete) return;
    const [first = '', ...others] = chunk.split(separator);
    const records = [rest + first, ...others];
    rest = records.pop() ?? '';
    printed += chunk.length;
    if (!records.every(onRecord) || printed > MAX_OUTPUT_LENGTH) stop();
  });
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  const [complaint] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return { complete, complaint: complaint.trim() };
}
