// What an arm left on its machine. The machine is not trusted: every name is checked, and every hash.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Unpack } from 'tar';
import { Sha256 } from '../../shared/domain/common.ts';
import { MAX_JOB_FILES } from '../../shared/domain/job.ts';
import type { RunEnvironment } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { hashFile } from '../provenance/store/objects.ts';
import { type PythonLog, readPythonLog } from '../runs/observers/python.ts';
import type { Site } from './follower.ts';
import { type Bytes, Facts } from './remote-shell.ts';

const HEAD_BYTES = 32 * 1024;
const TAIL_BYTES = 96 * 1024;
const MAX_NOTE_BYTES = 64 * 2 ** 20;
const RESULT = /^\.\/[0-9a-f]{64}$/;
const NOTE = /^\.\/(facts|list|packages|python\.log|log-size|log-head|log-tail|scheduler)$/;

export interface Result {
  path: string;
  sha256: string;
  size: number;
  executable: boolean;
  /** Where its bytes are, on this disk. */
  file: string;
}

export interface Report {
  facts: Facts;
  /** Undefined if the arm was killed before it had listed them. */
  results: Result[] | undefined;
  /** What it made that is no ordinary file. */
  passedOver: string[];
  log: string;
  logBytes: number;
  schedulerLog: string;
  python: PythonLog;
  packages: RunEnvironment['packages'];
}

export async function fetchReport(
  { backend, signal }: Site,
  batch: string,
  arm: number,
  landing: string,
): Promise<Report> {
  const script = `mkdir -p jobs/${batch}/${arm}/out && cd jobs/${batch}/${arm} || exit
    if [ -e log ]; then
      wc -c <log >out/log-size && head -c ${HEAD_BYTES} log >out/log-head && tail -c ${TAIL_BYTES} log >out/log-tail
    fi
    tail -c ${HEAD_BYTES} ../scheduler-${arm}.log >out/scheduler 2>/dev/null
    cd out && find . -type f | if [ -e list ]; then cat; else grep -v '^\\./.\\{64\\}$'; fi | tar -cf - -T -`;
  const unpack = new Unpack({
    cwd: landing,
    strict: true,
    preserveOwner: false,
    noMtime: true,
    filter: (name, entry) =>
      'type' in entry &&
      entry.type === 'File' &&
      (RESULT.test(name) || (NOTE.test(name) && entry.size <= MAX_NOTE_BYTES)),
  });
  await feed(unpack, backend.shell.stream(script, signal));

  const read = (name: string): Buffer | undefined =>
    ifReachable(() => readFileSync(path.join(landing, name)));
  const text = (name: string): string => read(name)?.toString() ?? '';
  const logBytes = Number(text('log-size')) || 0;
  const listed = [...text('list').matchAll(/([^\0]*)\0([^\0]+)\0/g)].slice(0, MAX_JOB_FILES);
  const results: Result[] = [];
  for (const [, hash = '', name = ''] of listed) if (hash) results.push(await verified(landing, name, hash));
  return {
    facts: new Facts(text('facts')),
    results: read('list') && results,
    passedOver: listed.flatMap(([, hash, name = '']) => (hash ? [] : name)),
    log: joinLog(read('log-head') ?? Buffer.alloc(0), read('log-tail') ?? Buffer.alloc(0), logBytes),
    logBytes,
    schedulerLog: text('scheduler'),
    python: readPythonLog(landing),
    packages: [...new Set(text('packages').split('\n'))].sort().flatMap((line) => {
      const [name, version] = line.split(' ');
      return name && version ? [{ language: 'Python', name, version }] : [];
    }),
  };
}

/** `pipeline` would wait for ever, since an `Unpack` that has met the end of its archive never drains. */
async function feed(unpack: Unpack, archive: Bytes): Promise<void> {
  const closed = once(unpack, 'close');
  const isDone = Promise.race([closed, once(unpack, 'eof')]).catch(() => undefined);
  try {
    for await (const chunk of archive) {
      if (!unpack.write(Buffer.from(chunk))) await Promise.race([once(unpack, 'drain'), isDone]);
    }
  } finally {
    unpack.end();
  }
  await closed;
}

async function verified(landing: string, name: string, sha256: string): Promise<Result> {
  const file = path.join(landing, sha256);
  const stats = Sha256.safeParse(sha256).success ? statIfReachable(file) : undefined;
  if (!stats || (await hashFile(file)) !== sha256) throw new Problem('jobTransferDamaged', { path: name });
  return { path: name, sha256, size: stats.size, executable: (stats.mode & 0o100) !== 0, file };
}

function joinLog(head: Buffer, tail: Buffer, bytes: number): string {
  const leftOut = bytes - head.length - tail.length;
  if (leftOut <= 0) return Buffer.concat([head, tail.subarray(-leftOut)]).toString();
  return `${head.toString()}\n[${leftOut} bytes left out]\n\n${tail.toString()}`;
}
