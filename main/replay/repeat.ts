import path from 'node:path';
import type { Run } from '../../shared/domain/run.ts';
import type { Environment } from '../platform/environment.ts';
import { redirected, shellArguments } from '../platform/shell.ts';
import { wasRecordedHere } from '../provenance/store/machine.ts';
import { withVariables } from '../runs/variables.ts';
import type { Relocate } from './relocation.ts';

/** A recorded run as it is to run again, which differs from the record if the project is somewhere else. */
export interface Repeat extends Run {
  isForeign: boolean;
}

export function repeatOf(run: Run, stateDir: string, relocate: Relocate = (text) => text): Repeat {
  const variables = Object.entries(run.variables ?? {}).map(
    ([name, value]) => [name, relocate(value)] as const,
  );
  return {
    ...run,
    command: relocate(run.command),
    argv: run.argv?.map(relocate),
    variables: run.variables && Object.fromEntries(variables),
    isForeign: !wasRecordedHere(stateDir, run),
  };
}

export function environmentOf({ variables, isForeign }: Repeat, environment: Environment): Environment {
  return withVariables(environment, variables, !isForeign);
}

/** The arguments that repeat a run on the project at `root`. */
export function argumentsOf(
  { argv, command, redirects }: Run,
  root: string,
  environment: Environment,
): string[] {
  const [stdin, stdout] = [redirects?.stdin, redirects?.stdout].map((file) => file && path.join(root, file));
  return redirected(argv ?? shellArguments(command, environment), { stdin, stdout });
}
