import type { Environment } from '../../platform/environment.ts';
import type { ProjectLocation } from '../../provenance/store/project-records.ts';
import type { CommandResult } from '../../runs/run-command.ts';
import { runStep } from '../../runs/run-step.ts';

export const TESTS_FILE = 'tests.json';
export const Q_VALUES_FILE = 'q-values.csv';

/** The correction is a recorded run, so that the report's q-values can be traced and reproduced like its other numbers. */
export function recordQValues(
  { root, stateDir }: ProjectLocation,
  folder: string,
  environment: Environment,
): Promise<CommandResult> {
  const argv = ['benchtop', 'investigate', 'q-values', folder];
  return runStep({ root, stateDir, argv, environment, actor: null, origin: 'investigation' });
}
