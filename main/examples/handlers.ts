import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { api } from '../gateway/api.ts';
import { explainWriteError } from '../platform/file-errors.ts';
import { findPython } from '../platform/python.ts';
import { packagePath } from '../platform/resources.ts';
import { runRecorded } from '../runs/run-command.ts';

const EXAMPLES = {
  puromycin: { folder: 'Puromycin example', script: 'fit.py', figure: 'fit.svg', report: 'report.md' },
};

export const exampleHandlers = api.examples.router({
  run: api.examples.run.handler(async ({ context, input }) => {
    const { folder, script, figure, report } = EXAMPLES[input.name];
    const environment = await context.environment;
    const python = await findPython(environment);
    if (!python) throw new Problem('pythonMissing');

    const project = context.projects.openInWorkspace(folder);
    const root = project.path;
    copyMissingFiles(packagePath(`examples/${input.name}`), root);
    const { run, output } = await runRecorded({
      root,
      stateDir: context.stateDir,
      cwd: root,
      argv: [python, script],
      environment,
      origin: 'example',
      actor: null,
    });
    context.provenance.announce(root);
    if (run.status !== 'ok') {
      const detail = output.trim().split('\n').at(-1) || 'it was stopped.';
      throw new Problem('exampleFailed', { detail, path: root });
    }
    return { project, figure, report };
  }),
});

/** What is there already may hold the user's edits. */
function copyMissingFiles(source: string, root: string): void {
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const target = path.join(root, entry.name);
    if (!entry.isFile() || existsSync(target)) continue;
    // Not `copyFile`, which would carry over the read-only mode of an installed package.
    const content = readFileSync(path.join(source, entry.name));
    try {
      writeFileSync(target, content);
    } catch (error) {
      throw explainWriteError(error, root);
    }
  }
}
