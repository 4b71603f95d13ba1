import { test } from 'vitest';
import { Host } from './host.ts';
import { readLimits } from './table.ts';
import type { Trials } from './trial.ts';
import { access } from './trials/access.ts';
import { agents } from './trials/agents.ts';
import { documents } from './trials/documents.ts';
import { records } from './trials/records.ts';
import { research } from './trials/research.ts';
import { science } from './trials/science.ts';
import { services } from './trials/services.ts';
import { workbench } from './trials/workbench.ts';

export const TRIALS: Trials = {
  ...access,
  ...workbench,
  ...agents,
  ...documents,
  ...science,
  ...records,
  ...services,
  ...research,
};

/** A test for each row of the table whose trial is of that weight. */
export function tryLimits({ heavy }: { heavy: boolean }): Host {
  const host = new Host();
  for (const limit of readLimits()) {
    const trial = TRIALS[limit.subject]?.[limit.name];
    if (trial && Boolean(trial.isHeavy) === heavy) {
      test(`${limit.subject}: ${limit.name}`, () => trial(limit, host));
    }
  }
  return host;
}
