import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../../../shared/domain/manuscript.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import type { Job, Outcome } from '../compiler.ts';
import { readBibtexLog } from './bibtex-log.ts';
import { folderOf, productOf, runTex, textOf, withCause } from './engine.ts';
import { explainTex } from './explanations.ts';
import { fileNamed, readTexLog } from './tex-log.ts';

export async function compile(job: Job): Promise<Outcome> {
  const { main, scratch } = job;
  const rules = path.join(scratch, 'rules.mk');
  const args = ['--untrusted', '--keep-logs', '--outdir', scratch, '--makefile-rules', rules];
  const ending = await runTex(job, 'tectonic', [...args, '--', path.basename(main)]);
  const pdf = ending.succeeded ? ifReachable(() => readFileSync(productOf(job, '.pdf'))) : undefined;
  const log = textOf(productOf(job, '.log'));
  const errors = errorsIn(job, ending.output);
  const found = [
    ...errors,
    // Its log does not say in which file an error is.
    ...readTexLog(job, log).filter(({ severity }) => severity === 'warning' || errors.length === 0),
    ...readBibtexLog(job, textOf(productOf(job, '.blg'))),
  ];
  return {
    pdf,
    diagnostics: withCause(job, found, ending, !pdf),
    read: prerequisites(job, textOf(rules)),
    log: `${log}\n${ending.output}`,
  };
}

function errorsIn(job: Job, output: string): Diagnostic[] {
  return [...output.matchAll(/^error: (.+?):(\d+): (?:! )?(.+)$/gm)].map(
    ([, name = '', line, message = '']) => {
      const file = fileNamed(job, name);
      return {
        severity: 'error',
        path: file ?? job.main,
        line: file ? Number(line) : null,
        message: explainTex(message),
      };
    },
  );
}

/** It names the inputs as though they lay in the folder of the outputs. */
function prerequisites(job: Job, rules: string): string[] {
  const names = rules.slice(rules.indexOf(' : ') + ' : '.length).split(/ \\\r?\n/);
  return names.map((name) => path.resolve(folderOf(job), name.trim().replace(job.scratch + path.sep, '')));
}
