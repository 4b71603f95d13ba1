import { withChanges } from '../platform/environment.ts';
import { quoteArguments } from '../platform/shell.ts';
import type { Enclosure } from '../sandbox/enclosure.ts';
import { OWN_VARIABLES, ownArguments } from './own-programs.ts';
import { type CommandRequest, type CommandResult, runRecorded } from './run-command.ts';

export interface StepRequest extends Omit<CommandRequest, 'cwd' | 'recordAs' | 'drop'> {
  /** The project's own folder by default. */
  cwd?: string;
  /** For an unattended turn. */
  enclosure?: Enclosure;
}

/** Runs a command that Benchtop has put together, which may be one of its own programs, and records it as typed. */
export function runStep({ argv, enclosure, ...request }: StepRequest): Promise<CommandResult> {
  const { root, cwd = root, environment } = request;
  const own = ownArguments(argv);
  return runRecorded({
    ...request,
    cwd,
    argv: own ?? argv,
    recordAs: { argv, command: quoteArguments(argv) },
    environment: withChanges(environment, { ...(own && OWN_VARIABLES), ...enclosure?.variablesFor(cwd) }),
    drop: enclosure?.newDrop(),
  });
}
