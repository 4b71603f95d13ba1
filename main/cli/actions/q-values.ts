import { Problem } from '../../../shared/problems/problem.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { recordedPath } from '../../provenance/recorded-path.ts';
import { Q_VALUES_FILE, recordQValues } from '../../research/investigations/q-values.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingProject } from '../locate-project.ts';
import { printResult, warn } from '../output.ts';
import { shownPath, typedFile } from './project-records.ts';

export async function qValues(typed: string, flags: ProjectFlags): Promise<void> {
  const root = existingProject(flags);
  const folder = recordedPath(root, typedFile(root, flags, typed));
  if (folder === undefined) throw new Problem('outsideProject', { path: typed });
  const project = { root, stateDir: resolveLocations(flags).stateDir };
  const { run, output } = await recordQValues(project, folder || '.', childEnvironment(process.env));
  if (run.status === 'ok') {
    const path = folder ? `${folder}/${Q_VALUES_FILE}` : Q_VALUES_FILE;
    return printResult(flags, { path, run: run.id }, () => shownPath(root, flags)(path));
  }
  warn(output.trim());
  process.exitCode = 1;
}
