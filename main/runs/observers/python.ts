import path from 'node:path';
import type { RunEnvironment } from '../../../shared/domain/run.ts';
import type { Environment } from '../../platform/environment.ts';
import { resourcePath } from '../../platform/resources.ts';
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
