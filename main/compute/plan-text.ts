import { describeSeconds } from '../../shared/domain/job-terms.ts';
import { type JobPlan, restrictedIn } from '../../shared/domain/job.ts';
import type { BackendKind } from '../../shared/domain/machine.ts';
import { shownSize } from '../cli/actions/project-records.ts';

const FILES_NAMED = 20;
export const BACKEND_NAMES: Record<BackendKind, string> = { ssh: 'SSH', slurm: 'Slurm', modal: 'Modal' };

/** What a person is asked to approve, at a terminal or in a chat. */
export function describeJobPlan(plan: JobPlan): string {
  const { machine, host, backend, armCount, files } = plan;
  const place = [BACKEND_NAMES[backend], ...(host === machine ? [] : [host])].join(', ');
  const grid = Object.entries(plan.grid).map(([name, values]) => `${name} = ${values.join(', ')}`);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const named = files.toSorted((a, b) => Number(b.restricted) - Number(a.restricted)).slice(0, FILES_NAMED);
  return [
    `Run on ${machine} (${place})${plan.folder ? `, in ${plan.folder}` : ''}:`,
    `  ${plan.command}`,
    ...(grid.length > 0 ? [`Arms: ${armCount}, from ${grid.join('; ')}`] : []),
    ...(describeResources(plan) ? [`With: ${describeResources(plan)}`] : []),
    `Time limit: ${describeSeconds(plan.seconds)}${armCount > 1 ? ' for each arm' : ''}`,
    `Cost ceiling: ${describeCost(plan)}`,
    files.length === 0 ? 'No file leaves this machine.' : `What leaves this machine (${shownSize(bytes)}):`,
    ...named.map(
      ({ path, size, restricted }) => `  ${path} (${shownSize(size)}${restricted ? ', RESTRICTED' : ''})`,
    ),
    ...(files.length > named.length ? [`  and ${files.length - named.length} more`] : []),
  ].join('\n');
}

export function describeRestricted(plan: JobPlan): string {
  return `These files are restricted. Let them leave this machine for ${plan.machine}?\n\n${restrictedIn(plan).join('\n')}`;
}

export function describeResources({
  resources: { time: _time, price: _price, ...asked },
}: Pick<JobPlan, 'resources'>): string {
  return Object.entries(asked)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name} ${[value].flat().join(' ')}`))
    .join(', ');
}

export function describeCost({ costCeiling, resources, seconds, armCount }: JobPlan): string {
  if (costCeiling === null) {
    return `no price is set; at most ${describeSeconds(seconds * armCount)} of the machine's time`;
  }
  return `$${costCeiling.toFixed(2)}, at the stated $${resources.price} an hour`;
}
