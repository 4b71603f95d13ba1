import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_COMPILE_SECONDS, pdfOf } from '../../shared/domain/manuscript.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import { explainChangeError, writablePlace } from '../files/places.ts';
import { childEnvironment } from '../platform/environment.ts';
import { replaceFileSync } from '../platform/replace-file.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { reportAsHook } from '../runs/observers/python.ts';
import type { Outcome } from './compiler.ts';
import { compilerFor } from './compilers.ts';
import { writeReport } from './report.ts';

// The process that a recorded `benchtop compile` stands for. It starts in the project's folder.
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    compiler: { type: 'string' },
    timeout: { type: 'string', default: String(DEFAULT_COMPILE_SECONDS) },
    latexmkrc: { type: 'boolean', default: false },
  },
});
const root = realPath(process.cwd());
const main = path.posix.normalize(positionals[0] ?? '');
const environment = childEnvironment(process.env);

async function compile(): Promise<Outcome> {
  const compiler = compilerFor(main, environment, values.compiler);
  if (compiler instanceof Problem) throw compiler;
  using scratch = mkdtempDisposableSync(path.join(realPath(tmpdir()), 'benchtop-compile-'));
  const options = { latexmkrc: values.latexmkrc, timeoutSeconds: Number(values.timeout) };
  return await (
    await compiler.load()
  ).compile({ root, main, scratch: scratch.path, environment, ...options });
}

function publish(pdf: Uint8Array): void {
  const target = writablePlace(root, pdfOf(main));
  try {
    replaceFileSync(target, Buffer.from(pdf));
  } catch (error) {
    throw explainChangeError(error, pdfOf(main));
  }
  reportAsHook(environment, 'write', [target]);
}

try {
  const { pdf, diagnostics, read, log } = await compile();
  reportAsHook(environment, 'read', read);
  if (pdf) publish(pdf);
  else process.exitCode = 1;
  process.stdout.write(writeReport(main, diagnostics, pdf ? undefined : log));
} catch (error) {
  const { message } = reportOf(error);
  process.stdout.write(
    writeReport(main, [{ severity: 'error', path: main, line: null, message }], undefined),
  );
  process.exitCode = 1;
}
