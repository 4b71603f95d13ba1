import { mkdirSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import pino from 'pino';

export type Logger = pino.Logger;

const MAX_LOG_BYTES = 5 * 1024 * 1024;

/** Logs to `logs/host.log`. Requests are never logged, because some carry keys. */
export function openLogger(stateDir: string): Logger {
  const file = path.join(stateDir, 'logs', 'host.log');
  mkdirSync(path.dirname(file), { recursive: true });
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
  const destination = pino.destination({ dest: file, sync: true });
  destination.on('error', (error: Error) => process.emitWarning(`cannot write to ${file}: ${error.message}`));
  return pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}
