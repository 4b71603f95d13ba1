import { readFileSync } from 'node:fs';
import type { Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { writablePlace } from '../files/places.ts';
import { readableFile } from '../files/project-file.ts';
import { recordVersions } from '../provenance/versions.ts';
import { withRecords } from '../runs/recovery.ts';
import type { CommandResult } from '../runs/run-command.ts';
import type { ProjectLocation } from '../provenance/store/project-records.ts';
import type { StructureResult } from './result-text.ts';
import { argumentsOf, type Step } from './steps.ts';

export interface Measured {
  run: Run;
  result: StructureResult;
}

/** `start` runs and records a command, in the project's folder. */
export async function measure(
  project: ProjectLocation,
  step: Step,
  start: (argv: string[]) => Promise<CommandResult>,
): Promise<Measured> {
  for (const file of step.files) readableFile(project.root, file);
  const target = writablePlace(project.root, step.output);
  // A file of that name may have come from elsewhere.
  await withRecords(project, (records) => recordVersions(records, [step.output], 'outside'));
  const { run, output } = await start(argumentsOf(step));
  if (run.status !== 'ok') {
    throw new Problem('structureStepFailed', { detail: output.trim() || `\`${run.command}\` was stopped.` });
  }
  return { run, result: JSON.parse(readFileSync(target, 'utf8')) as StructureResult };
}
