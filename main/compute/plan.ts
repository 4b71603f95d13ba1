import { hash } from 'node:crypto';
import { gpusOf, megabytesOf, secondsOf } from '../../shared/domain/job-terms.ts';
import { costOf, type Declared, type JobPlan, type JobRequest } from '../../shared/domain/job.ts';
import { type Machine, Resources, RESOURCES_OF } from '../../shared/domain/machine.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { pathWithin } from '../platform/paths.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { maskFor } from '../runs/masking.ts';
import { Scope } from '../runs/scope.ts';
import { armsOf, commandLine, fillIn, type PlannedArm } from './grid.ts';
import { machineNamed } from './machine-store.ts';
import { packParcel } from './parcel.ts';

const USUAL_TIME = '1h';
const MODAL_MAX_SECONDS = 24 * 3600;

export interface Draft {
  plan: JobPlan;
  arms: PlannedArm[];
  declared: Declared;
}

/** Says what a job would do, without a word to its machine. */
export async function draftJob(
  records: ProjectRecords,
  request: JobRequest,
  known?: string[],
): Promise<Draft> {
  const machine = machineNamed(records.stateDir, request.machine);
  const given = Object.entries(request.resources).filter(([, value]) => value !== undefined);
  const resources: Resources = { time: USUAL_TIME, ...machine.defaults, ...Object.fromEntries(given) };
  const seconds = checkResources(machine, resources);
  if (machine.backend === 'modal') checkForModal(resources, seconds);
  const arms = armsOf(request);
  const commands = arms.map((arm) => arm.command);
  const mask = maskFor({});
  if ([...commands, resources.setup ?? ''].some((line) => mask(line) !== line)) {
    throw new Problem('jobHoldsSecret', { name: machine.name });
  }

  const inside = locator(records);
  const declared = {
    inputs: request.inputs.map(inside),
    outputs: request.outputs.map(inside),
    exclude: request.exclude.map(inside),
  };
  const ofArm = (paths: string[], { parameters }: PlannedArm): string[] =>
    paths.map((each) => inside(fillIn(each, parameters)));
  const folder = inside(request.folder);
  const terms = {
    machine: machine.name,
    host: machine.host,
    backend: machine.backend,
    command: commandLine(request.command),
    folder,
    grid: request.grid,
    armCount: arms.length,
    resources,
    seconds,
    costCeiling: withinLimit(machine, costOf(resources, seconds * arms.length), request.maxCost),
    ...(await packParcel(records, {
      arms: arms.map((arm) => ({ command: arm.command, inputs: ofArm(declared.inputs, arm) })),
      setup: resources.setup ?? '',
      folder,
      known,
      outputs: [...new Set(arms.flatMap((arm) => ofArm(declared.outputs, arm)))],
      exclude: declared.exclude,
    })),
  };
  return { plan: { ...terms, digest: hash('sha256', JSON.stringify(terms)) }, arms, declared };
}

/** Returns the time limit, in seconds. Slurm counts whole minutes. */
export function checkResources({ name, backend }: Machine, resources: Resources): number {
  // To take a limit and not enforce it would be worse than to refuse it.
  const resource = Resources.keyof().options.find(
    (each) => resources[each] !== undefined && !RESOURCES_OF[backend].includes(each),
  );
  if (resource) throw new Problem('jobResourceUnsupported', { name, resource });
  if (resources.memory) megabytesOf(resources.memory);
  if (resources.gpus) gpusOf(resources.gpus);
  const seconds = secondsOf(resources.time ?? USUAL_TIME);
  return backend === 'slurm' ? Math.ceil(seconds / 60) * 60 : seconds;
}

function checkForModal({ image, price, gpus }: Resources, seconds: number): void {
  const what = [
    !image && 'an image, such as python:3.13-slim',
    !price && "the price of an hour, from Modal's price list",
    gpus && gpusOf(gpus).count > 0 && !gpusOf(gpus).type && 'the type of its GPUs, such as T4',
    seconds > MODAL_MAX_SECONDS && 'a time limit of at most 24 hours',
  ].filter(Boolean);
  if (what.length > 0) throw new Problem('modalNeeds', { what: what.join('; and ') });
}

function withinLimit({ name }: Machine, ceiling: number | null, limit: number | undefined): number | null {
  if (limit === undefined) return ceiling;
  if (ceiling === null) throw new Problem('jobPriceUnknown', { name });
  if (ceiling > limit) throw new Problem('jobTooCostly', { ceiling: ceiling.toFixed(2), limit });
  return ceiling;
}

/** A link keeps the name by which the command knows it. */
function locator(records: ProjectRecords): (typed: string) => string {
  const scope = new Scope(records);
  return (typed) => {
    const file = pathWithin(records.root, typed);
    if (file === undefined || !scope.includes(file)) throw new Problem('outsideProject', { path: typed });
    return file;
  };
}
