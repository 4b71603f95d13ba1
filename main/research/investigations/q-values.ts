import { type Environment, withChanges } from '../../platform/environment.ts';
import { quoteArguments } from '../../platform/shell.ts';
import type { ProjectLocation } from '../../provenance/store/project-records.ts';
import { OWN_VARIABLES, ownArguments } from '../../runs/own-programs.ts';
import { type CommandResult, runRecorded } from '../../runs/run-command.ts';

export const TESTS_FILE = 'tests.json';
export const Q_VALUES_FILE = 'q-values.csv';

/** The correction is a recorded run, so that the report's q-values can be traced and reproduced like its other numbers. */
export function recordQValues(
  project: ProjectLocation,
  folder: string,
  environment: Environment,
): Promise<CommandResult> {
  const argv = ['benchtop', 'investigate', 'q-values', folder];
  return runRecorded({
    root: project.root,
    stateDir: project.stateDir,
    actor: null,
    origin: 'investigation',
    argv: ownArguments(argv) ?? argv,
    recordAs: { argv, command: quoteArguments(argv) },
    cwd: project.root,
    environment: withChanges(environment, OWN_VARIABLES),
  });
}
