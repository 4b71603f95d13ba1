import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../../../shared/domain/manuscript.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import { findProgram } from '../../platform/processes.ts';
import { pathWithin } from '../../platform/paths.ts';
import type { Job, Outcome } from '../compiler.ts';
import { bibliographiesIn, latexmkrcOf, readSource, sourcesOf } from '../sources.ts';
import { readBibtexLog } from './bibtex-log.ts';
import { type Ending, folderOf, productOf, runTex, textOf, withCause } from './engine.ts';
import { explainTex } from './explanations.ts';
import { readTexLog } from './tex-log.ts';

const ENGINE_FLAGS = { pdflatex: '-pdf', xelatex: '-pdfxe', lualatex: '-pdflua' };
type Engine = keyof typeof ENGINE_FLAGS;

const NAMED_ENGINE = /^%+[ \t]*!\s*TEX\s+(?:TS-)?program\s*=\s*(pdflatex|xelatex|lualatex)/im;
const UNICODE_PACKAGE = /^[^%\n]*\\usepackage[^{\n]*\{[^}\n]*\b(fontspec|unicode-math|polyglossia|xeCJK)\b/m;

/** TeX would start from those that another editor left beside the source, so empty ones are put in its way. */
const CARRIED_OVER = ['.aux', '.toc', '.lof', '.lot', '.out', '.ind'];

/** latexmk gives the name to a shell, or to TeX as code. */
const UNUSABLE_NAME = /["$%\\`~&^]/;

const VARIABLES = {
  // The log's lines are then not wrapped.
  max_print_line: '10000',
  openout_any: 'p',
  shell_escape: 'f',
};

export async function compile(job: Job): Promise<Outcome> {
  const { root, main, scratch, environment } = job;
  const failure = (message: string): Outcome => ({
    pdf: undefined,
    read: [],
    diagnostics: [{ severity: 'error', path: main, line: null, message }],
  });
  const unusable = UNUSABLE_NAME.exec(path.basename(main));
  if (unusable) return failure(`TeX cannot compile a file with ${unusable[0]} in its name. Rename it.`);
  const engine = engineFor(job);
  if (!findProgram(engine, environment)) {
    return failure(`This document needs ${engine}, which is not installed. Add it to your TeX distribution.`);
  }

  prepareScratch(job);
  const rc = job.latexmkrc ? latexmkrcOf(root, main) : undefined;
  const args = [
    '-norc',
    ...(rc ? ['-r', path.join(root, rc)] : []),
    ENGINE_FLAGS[engine],
    '-no-shell-escape',
    '-interaction=nonstopmode',
    '-file-line-error',
    '-recorder',
    `-outdir=${scratch}`,
    `-auxdir=${scratch}`,
    // BibTeX then stays in the document's folder, from where it finds ../references.bib.
    '-e',
    '$bibtex_fudge = 0',
    `./${path.basename(main)}`,
  ];
  const ending = await runTex(job, 'latexmk', args, { ...VARIABLES, TEXMFOUTPUT: scratch });
  const pdf = ending.succeeded ? ifReachable(() => readFileSync(productOf(job, '.pdf'))) : undefined;
  const log = textOf(productOf(job, '.log'));
  const found = [...readTexLog(job, log), ...readBibtexLogs(job), ...missingBibliography(job, ending)];
  return {
    pdf,
    diagnostics: withCause(job, found, ending, !pdf),
    read: [...filesRead(job), ...(rc ? [path.join(root, rc)] : [])],
    log: log || ending.output,
  };
}

function engineFor({ root, main, environment }: Job): Engine {
  const named = NAMED_ENGINE.exec(readSource(root, main))?.[1];
  if (named) return named.toLowerCase() as Engine;
  if (!sourcesOf(root, main).sources.some((file) => UNICODE_PACKAGE.test(readSource(root, file)))) {
    return 'pdflatex';
  }
  return findProgram('xelatex', environment) ? 'xelatex' : 'lualatex';
}

function prepareScratch(job: Job): void {
  const { root, main, scratch } = job;
  const { sources } = sourcesOf(root, main);
  // A paper from arXiv has only its .bbl.
  const endings =
    bibliographiesIn(root, sources, 'latex').length > 0 ? [...CARRIED_OVER, '.bbl'] : CARRIED_OVER;
  for (const source of sources.flatMap((file) => pathWithin(folderOf(job), path.join(root, file)) ?? [])) {
    const { dir, name } = path.parse(source);
    // `\include{chapters/one}` writes to a folder of that name, which TeX cannot make.
    mkdirSync(path.join(scratch, dir), { recursive: true });
    for (const leftOver of endings.map((ending) => path.join(dir, name + ending))) {
      if (existsSync(path.join(folderOf(job), leftOver))) writeFileSync(path.join(scratch, leftOver), '');
    }
  }
}

function missingBibliography({ main }: Job, { succeeded, output }: Ending): Diagnostic[] {
  const name = !succeeded && /don't find the following files:\s+(.+)/.exec(output)?.[1];
  return name
    ? [{ severity: 'error', path: main, line: null, message: explainTex(`File ${name} not found`) }]
    : [];
}

function readBibtexLogs(job: Job): Diagnostic[] {
  return globSync('**/*.blg', { cwd: job.scratch }).flatMap((name) =>
    readBibtexLog(job, textOf(path.join(job.scratch, name))),
  );
}

/** TeX lists what it opened, and latexmk adds what BibTeX and the like did. */
function filesRead(job: Job): string[] {
  const opened = textOf(productOf(job, '.fls')).matchAll(/^INPUT (.+)$/gm);
  const tracked = textOf(productOf(job, '.fdb_latexmk')).matchAll(/^ {2}"(.+?)" [\d.]+ \d+ /gm);
  return [...new Set([...opened, ...tracked].map(([, name = '']) => path.resolve(folderOf(job), name)))];
}
