import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { isWindows } from '../platform/paths.ts';
import { OWN_PROCESS_GROUP, stopOnAbort } from '../platform/processes.ts';
import { handOver, openPipes, quoteArguments, scriptShell } from '../platform/shell.ts';
import { beginRun, type RunRequest } from './recorder.ts';
import { RunLog } from './run-log.ts';
import { OBSERVE_SCRIPT } from './shell-stand-in.ts';

const LIVE_LOG_INTERVAL_MS = 500;
/** After the command ends, how long its output may take to close before a background process is assumed. */
const OUTPUT_GRACE_MS = 100;

export interface CommandRequest extends Omit<RunRequest, 'command' | 'argv'> {
  argv: string[];
  /** Joins the command to this process's own input and output. */
  attached?: boolean;
  /** What to enter in the record, where `argv` only wraps it. */
  recordAs?: Pick<Run, 'command' | 'argv'>;
  /** Ends the command and its children. */
  signal?: AbortSignal;
  onStart?: (child: ChildProcess) => void;
  onLog?: (text: string) => void;
}

export interface CommandResult {
  run: Run;
  signal: NodeJS.Signals | null;
  output: string;
}

/** Runs a command and records it. It fails only if the command cannot be started. */
export async function runRecorded(request: CommandRequest): Promise<CommandResult> {
  const { argv, cwd, signal, attached = false, recordAs = { command: quoteArguments(argv), argv } } = request;
  const recording = await beginRun({ ...request, command: recordAs.command, argv: recordAs.argv });
  const { folder } = recording;
  const pipes = folder ? openPipes(['stdout', 'stderr'].map((name) => path.join(folder, name))) : undefined;
  const [program = '', ...args] = folder && !isWindows ? [...scriptShell(), OBSERVE_SCRIPT, ...argv] : argv;
  const fallback = attached && !folder ? 'inherit' : 'pipe';
  const child = spawn(program, args, {
    cwd,
    env: { ...request.environment, ...recording.environment },
    stdio: [
      attached ? 'inherit' : 'ignore',
      pipes?.[0]?.writeEnd ?? fallback,
      pipes?.[1]?.writeEnd ?? fallback,
    ],
    windowsHide: !attached,
    ...(signal && OWN_PROCESS_GROUP),
  });
  using _stopping = stopOnAbort(child, signal);
  for (const { writeEnd } of pipes ?? []) closeSync(writeEnd);
  if (folder && isWindows) writeFileSync(path.join(folder, 'command.pid'), String(child.pid));
  request.onStart?.(child);

  const log = new RunLog();
  let unpublished = false;
  const readers =
    pipes?.map(({ reader }) => reader) ?? [child.stdout, child.stderr].filter((stream) => stream !== null);
  readers.forEach((reader, position) => {
    reader.on('data', (chunk: Buffer) => {
      log.add(chunk);
      unpublished = true;
    });
    if (attached) forward(reader, position === 0 ? process.stdout : process.stderr);
  });
  const publishing = setInterval(() => {
    if (!unpublished) return;
    recording.showLog(log.text());
    request.onLog?.(log.text());
    unpublished = false;
  }, LIVE_LOG_INTERVAL_MS);

  const ended = await new Promise<{ code: number | null; signal: NodeJS.Signals | null; error?: Error }>(
    (resolve) => {
      child.on('exit', (code) => resolve({ code, signal: child.signalCode }));
      child.on('error', (error) => resolve({ code: null, signal: null, error }));
    },
  );
  await Promise.all(readers.map(drained));
  clearInterval(publishing);
  pipes?.forEach((pipe, position) => {
    if (!pipe.reader.destroyed) handOver(pipe, attached ? position + 1 : 'ignore');
  });
  for (const reader of readers) reader.destroy();

  const output = log.text();
  const run = await recording.finish(ended.code, output);
  if (ended.error) {
    throw new Problem('commandNotStarted', { program: argv[0] ?? '', detail: ended.error.message });
  }
  return { run, signal: ended.signal, output };
}

/** When the reader of our output goes away, the command learns of it as it would have without us. */
function forward(reader: Readable, destination: Writable): void {
  reader.pipe(destination, { end: false });
  destination.on('error', () => reader.destroy());
}

function drained(reader: Readable): Promise<void> {
  if (reader.destroyed) return Promise.resolve();
  return new Promise((resolve) => {
    const done = (): void => {
      clearInterval(timer);
      resolve();
    };
    // A paused reader waits for a slow consumer. Two calm ticks in a row let what is in the pipe be read between them.
    let calmTicks = 0;
    const timer = setInterval(() => {
      calmTicks = reader.isPaused() || reader.readableLength > 0 ? 0 : calmTicks + 1;
      if (calmTicks === 2) done();
    }, OUTPUT_GRACE_MS / 2);
    reader.once('close', done);
  });
}
