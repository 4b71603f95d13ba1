import { readFileSync } from 'node:fs';
import {
  type Compilation,
  type CompileOptions,
  DEFAULT_COMPILE_SECONDS,
  pdfOf,
} from '../../shared/domain/manuscript.ts';
import type { Actor, Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { projectVariables } from '../environments/activation.ts';
import type { Environment } from '../platform/environment.ts';
import { ifReachable } from '../platform/file-errors.ts';
import type { ProjectLocation, ProjectRecords } from '../provenance/store/project-records.ts';
import { recordVersions } from '../provenance/versions.ts';
import { withRecords } from '../runs/recovery.ts';
import { runStep } from '../runs/run-step.ts';
import type { Enclosure } from '../sandbox/enclosure.ts';
import { compilerFor } from './compilers.ts';
import { readReport } from './report.ts';

/** TeX is stopped by the compiling process, which then learns where it was. Typst can be stopped only from here. */
const GRACE_SECONDS = 5;
/** How far back a document's last compile is looked for. */
const RUNS_SEARCHED = 5000;

export interface CompileRequest extends ProjectLocation, CompileOptions {
  main: string;
  environment: Environment;
  actor: Actor | null;
  /** For an unattended turn. */
  enclosure?: Enclosure;
  signal: AbortSignal;
}

export function compileArguments(
  main: string,
  { compiler, timeout, latexmkrc }: CompileOptions = {},
): string[] {
  return [
    'benchtop',
    'compile',
    main.replace(/^-/, './-'),
    ...(compiler ? ['--compiler', compiler] : []),
    ...(timeout ? ['--timeout', String(timeout)] : []),
    ...(latexmkrc ? ['--latexmkrc'] : []),
  ];
}

/** The project's environment is activated only for want of TeX, since Tectonic may be one of its conda packages. */
export async function environmentFor(
  request: Pick<CompileRequest, 'root' | 'stateDir' | 'main' | 'compiler' | 'environment'>,
): Promise<Environment> {
  const { main, compiler, environment } = request;
  return compilerFor(main, environment, compiler) instanceof Problem
    ? projectVariables(request, environment)
    : environment;
}

/** Makes a main file's PDF in a process of its own, as a recorded run. */
export async function compileRecorded(request: CompileRequest): Promise<Compilation> {
  const { root, stateDir, main, actor, enclosure, timeout = DEFAULT_COMPILE_SECONDS } = request;
  const environment = await environmentFor(request);
  const compiler = compilerFor(main, environment, request.compiler);
  if (compiler instanceof Problem) throw compiler;
  // A PDF of that name may have come from elsewhere.
  await withRecords({ root, stateDir }, (records) => recordVersions(records, [pdfOf(main)], 'outside'));

  const argv = compileArguments(main, request);
  const overdue = AbortSignal.timeout((timeout + GRACE_SECONDS) * 1000);
  const { run, output } = await runStep({
    root,
    stateDir,
    actor,
    origin: 'compile',
    argv,
    environment,
    enclosure,
    signal: AbortSignal.any([request.signal, overdue]),
  });
  const compilation = compilationOf(main, run, output);
  if (compilation.status !== 'stopped' || !overdue.aborted) return compilation;
  const { message } = new Problem('compileTimedOut', { seconds: timeout });
  return {
    ...compilation,
    status: 'failed',
    diagnostics: [{ severity: 'error', path: main, line: null, message }],
  };
}

/** Whether it was started from a pane, the command, an agent or a rebuild. */
export function lastCompilation({ index, objects }: ProjectRecords, main: string): Compilation | null {
  const row = index.get<{ run: string }>(
    `SELECT run FROM (SELECT started, words, run FROM runs ORDER BY started DESC LIMIT ?)
     WHERE instr(words, 'benchtop compile ') AND run ->> '$.argv[1]' = 'compile' AND run ->> '$.argv[2]' = ?
     ORDER BY started DESC LIMIT 1`,
    RUNS_SEARCHED,
    compileArguments(main)[2],
  );
  if (!row) return null;
  const run = JSON.parse(row.run) as Run;
  const { log } = run;
  return compilationOf(
    main,
    run,
    (log && ifReachable(() => readFileSync(objects.pathOf(log), 'utf8'))) ?? '',
  );
}

function compilationOf(main: string, { id, status }: Run, log: string): Compilation {
  return {
    main,
    pdf: pdfOf(main),
    run: id,
    status: status === 'ok' || status === 'failed' ? status : 'stopped',
    diagnostics: readReport(log),
  };
}
