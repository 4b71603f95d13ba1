import { Problem } from '../../../shared/problems/problem.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { recordedPath } from '../../provenance/recorded-path.ts';
import { runStep } from '../../runs/run-step.ts';
import { phenixProgram } from '../../structures/phenix.ts';
import { measure } from '../../structures/recording.ts';
import { describeResult } from '../../structures/result-text.ts';
import { stepOf } from '../../structures/steps.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingOrNewProject } from '../locate-project.ts';
import { printResult, warn } from '../output.ts';
import { shownPath, typedFile } from './project-records.ts';
import { record } from './record.ts';

export async function measureFiles(
  verb: string,
  typed: string[],
  flags: ProjectFlags & { output?: string },
): Promise<void> {
  const root = existingOrNewProject(flags);
  const inProject = (name: string): string => {
    const file = recordedPath(root, typedFile(root, flags, name));
    if (file === undefined) throw new Problem('outsideProject', { path: name });
    return file;
  };
  const step = stepOf({
    ...flags,
    verb,
    files: typed.map(inProject),
    output: flags.output && inProject(flags.output),
  });
  const project = { root, stateDir: resolveLocations(flags).stateDir };
  const { run, result } = await measure(project, step, (argv) =>
    runStep({ ...project, argv, environment: childEnvironment(process.env), actor: null, origin: 'record' }),
  );
  for (const warning of result.warnings) warn(warning);
  printResult(
    flags,
    { ...result, run: run.id, output: step.output },
    () => `${describeResult(result)}\nSaved in ${shownPath(root, flags)(step.output)}`,
  );
}

export function phenix(program: string, args: string[], flags: ProjectFlags): Promise<void> {
  return record([phenixProgram(program, childEnvironment(process.env)), ...args], flags);
}
