import {
  appendFileSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import type { RunEnvironment } from '../../../shared/domain/run.ts';
import type { Environment } from '../../platform/environment.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import { resourcePath } from '../../platform/resources.ts';
import { realPath } from '../../provenance/recorded-path.ts';
import { readLines } from '../../store/json-lines.ts';
import type { FileEvent } from './file-event.ts';

const HOOK_FOLDER = resourcePath('main/runs/resources/python');
const PLAIN_KINDS = ['read', 'write', 'update', 'append', 'delete', 'list', 'load'] as const;

export interface PythonLog {
  events: FileEvent[];
  interpreters: RunEnvironment['interpreters'];
  /** For a file that was read and then overwritten, where the hook put a copy. */
  copies: Map<string, string>;
}

export function pythonVariables(
  runFolder: string,
  root: string,
  copyLimit: number,
  environment: Environment,
): Record<string, string> {
  return {
    PYTHONPATH: [HOOK_FOLDER, environment.PYTHONPATH].filter(Boolean).join(path.delimiter),
    BENCHTOP_PYTHON_LOG: runFolder,
    BENCHTOP_PYTHON_ROOT: root + path.sep,
    BENCHTOP_PYTHON_COPY_LIMIT: String(copyLimit),
  };
}

/** A file that a sandboxed command left. It could be a link to a secret, which is not followed. */
export function readDropped(drop: string, name: string): Buffer | undefined {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const descriptor = ifReachable(() =>
    realPath(drop) === drop ? openSync(path.join(drop, name), flags) : undefined,
  );
  if (descriptor === undefined) return undefined;
  try {
    return fstatSync(descriptor).isFile() ? readFileSync(descriptor) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Brings what Python reported from inside a sandbox into the run's folder. */
export function collectPythonLog(drop: string, runFolder: string): void {
  for (const name of ifReachable(() => readdirSync(drop)) ?? []) {
    const content = /^(python\.log|kept-[\d-]+)$/.test(name) ? readDropped(drop, name) : undefined;
    if (content) writeFileSync(path.join(runFolder, name), content);
  }
}

/** A program of our own knows which files it used, and says so as the hook would. That serves where strace is not. */
export function reportAsHook(environment: Environment, kind: 'read' | 'write', files: string[]): void {
  const hex = (field: string): string => Buffer.from(field).toString('hex');
  const lines = files.map((file) => `${hex(kind)}\t${hex(file)}\n`);
  const folder = environment.BENCHTOP_PYTHON_LOG;
  if (folder) appendFileSync(path.join(folder, 'python.log'), lines.join(''));
}

/** Each line holds fields in hexadecimal, which spares the hook an import and any quoting. */
export function readPythonLog(runFolder: string): PythonLog {
  const log: PythonLog = { events: [], interpreters: [], copies: new Map() };
  for (const line of readLines(path.join(runFolder, 'python.log')).lines) {
    const [word, first = '', second = ''] = line
      .split('\t')
      .map((field) => Buffer.from(field, 'hex').toString());
    const kind = PLAIN_KINDS.find((candidate) => candidate === word);
    if (kind) log.events.push({ kind, path: first });
    else if (word === 'rename') log.events.push({ kind: 'rename', path: first, to: second });
    else if (word === 'kept' && !log.copies.has(first)) {
      log.copies.set(first, path.join(runFolder, path.basename(second)));
    } else if (word === 'python' && !log.interpreters.some((known) => known.path === first)) {
      log.interpreters.push({ name: 'Python', version: second, path: first });
    }
  }
  return log;
}
