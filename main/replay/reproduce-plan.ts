import type { ReplayPlan } from '../../shared/domain/replay.ts';
import type { Run, RunOutput } from '../../shared/domain/run.ts';
import { Problem, type ProblemReport } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { Graph, type Step } from '../provenance/graph.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { versionKey } from '../provenance/store/records.ts';
import type { Sandbox } from '../sandbox/confinement.ts';
import { findSandbox } from '../sandbox/sandbox.ts';
import { planFresh } from './fresh/plan.ts';
import { describeRuns, distinct, resultAt, sourcesFirst } from './plan.ts';
import { repeatOf } from './repeat.ts';

export interface Chain {
  plan: ReplayPlan;
  /** The version that is to be made again. */
  goal: RunOutput;
  /** The file no longer holds that version. */
  edited: boolean;
  steps: Step[];
  sandbox: Sandbox | undefined;
}

/** Every run behind a file, from raw data on. */
export async function planReproduction(
  records: ProjectRecords,
  { paths: typed, freshEnvironment }: { paths: string[]; freshEnvironment?: boolean },
  environment: Environment,
): Promise<Chain> {
  const [file] = typed;
  if (file === undefined || typed.length > 1) {
    throw new Problem('oneFileToReproduce', { count: typed.length });
  }
  const { path, state, step: last } = await resultAt(records, new Graph(records), file);
  const goal = last.run.outputs.find((output) => output.path === path);
  if (!goal) throw new Problem('notAResult', { path });
  const steps = sourcesFirst([last], ({ links }) =>
    links.flatMap(({ input, maker }) => (maker && !copiedFromSkill(maker.run, input.path) ? maker : [])),
  );
  const sandbox = await findSandbox(environment);
  const described = describeRuns(
    records,
    steps.map(({ run }) => repeatOf(run, records.stateDir)),
  );
  const { obstacles = [], fresh } = freshEnvironment
    ? planFresh(
        steps.map(({ run }) => run),
        environment,
      )
    : {};
  return {
    goal,
    edited: state === 'modified',
    steps,
    sandbox,
    plan: {
      kind: 'reproduce',
      steps: described.steps,
      handEdited: [],
      sandbox: sandbox?.kind ?? null,
      fresh,
      warnings: [...described.warnings, ...(sandbox ? [] : [new Problem('sandboxMissing').report])],
      obstacles: distinct([...described.obstacles, ...obstacles, ...(await lostInputs(records, steps))]),
    },
  };
}

/** Such a copy is the project's own code. To repeat the copying would fetch the skill as it is today. */
function copiedFromSkill({ inputs, outsideReads = [], command }: Run, file: string): boolean {
  const name = file.split('/').at(-1);
  // Where reads are not observed, only the command names the source.
  const sources = [...outsideReads, ...command.split(/['"\s;]/)].map((source) => source.split(/[\\/]/));
  const isOfSkill = (parts: string[]): boolean => parts.includes('skills') || parts.includes('pinned');
  return inputs.length === 0 && sources.some((parts) => isOfSkill(parts) && parts.at(-1) === name);
}

/** A file with a version's bytes: the stored copy, or else the project's own if it is still the same. */
export async function bytesOf(
  { objects, files }: ProjectRecords,
  { path, sha256 }: { path: string; sha256: string },
): Promise<string | undefined> {
  if (objects.has(sha256)) return objects.pathOf(sha256);
  return (await files.identify(path))?.sha256 === sha256 ? files.absolute(path) : undefined;
}

async function lostInputs(records: ProjectRecords, steps: Step[]): Promise<ProblemReport[]> {
  const made = new Set<string>();
  const lost: ProblemReport[] = [];
  for (const { run } of steps) {
    for (const input of run.inputs) {
      if (made.has(versionKey(input)) || input.appended || (await bytesOf(records, input))) continue;
      lost.push(new Problem('inputNotKept', { path: input.path }).report);
    }
    for (const output of run.outputs) made.add(versionKey(output));
  }
  return lost;
}
