import type { Run } from '../../../shared/domain/run.ts';
import { shorten } from '../../../shared/wording.ts';
import type { Planning } from '../plan.ts';
import type { Ruling } from './screen.ts';

const MAX_LABEL_LENGTH = 120;

/** What a preview calls a run's log. */
export function logLabel({ command }: Run): string {
  const line = command.replaceAll(/\s+/g, ' ');
  return shorten(line, MAX_LABEL_LENGTH);
}

export async function ruleOnLog({ choice, screen }: Planning, run: Run, log: string): Promise<Ruling> {
  if (await screen.isExposed(run)) return { reason: 'exposed' };
  return choice.logs ? screen.object(log, `the log of ${run.id}`) : { reason: 'declined' };
}
