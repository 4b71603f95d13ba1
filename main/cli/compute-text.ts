import { type Job, metricNames } from '../../shared/domain/job.ts';
import type { MachineStanding, Partition } from '../../shared/domain/machine.ts';
import { describeCause, describeProgress, describeState } from '../compute/job-text.ts';
import { BACKEND_NAMES } from '../compute/plan-text.ts';
import { shownSize } from './actions/project-records.ts';
import { table } from './output.ts';

const OUTPUTS_NAMED = 20;

export function describeMachine({ name, host, backend, folder, probe }: MachineStanding): string {
  const heading = `${name}: ${BACKEND_NAMES[backend]}, ${host}`;
  if (!probe) return heading;
  const { system, cores, memoryBytes, gpus, python, freeDiskBytes, slurm } = probe;
  const rows = [
    [slurm ? 'Login node' : 'System', `${system}, ${cores} cores, ${shownSize(memoryBytes)}`],
    ...gpus.map((gpu) => ['GPU', gpu]),
    ['Python', python ?? 'none on PATH'],
    ['Folder', `${folder}, ${shownSize(freeDiskBytes)} free`],
    ...(slurm?.partitions.map((partition) => ['Partition', describePartition(partition)]) ?? []),
    ...(slurm ? [['Accounting', slurm.hasAccounting ? 'sacct answers' : 'none']] : []),
  ];
  return `${heading}\n${table(rows.map((row) => ['', ...row]))}`;
}

function describePartition({
  name,
  isDefault,
  nodes,
  cores,
  memoryBytes,
  gpus,
  timeLimit,
}: Partition): string {
  const facts = [
    `${nodes} × ${cores} cores`,
    shownSize(memoryBytes),
    ...gpus.map((gpu) => `GPU ${gpu}`),
    `time ${timeLimit}`,
  ];
  return `${name}${isDefault ? ' (default)' : ''}: ${facts.join(', ')}`;
}

/** For a job of one arm, with what the scheduler says of it. */
export function describeStanding(job: Job): string {
  const [only, ...others] = job.arms;
  const cause = only && others.length === 0 ? describeCause(only) : '';
  return `${job.id} on ${job.machine}: ${describeProgress(job)}${cause ? ` (${cause})` : ''}`;
}

export function describeArms({ arms, plan }: Job): string {
  const [parameters, metrics] = [Object.keys(plan.grid), metricNames(arms)];
  return table([
    ['arm', ...parameters, 'state', ...metrics, ''],
    ...arms.map((arm) => [
      String(arm.index),
      ...parameters.map((name) => arm.parameters[name] ?? ''),
      describeState(arm.state),
      ...metrics.map((name) => String(arm.metrics[name] ?? '')),
      arm.state === 'completed' ? '' : describeCause(arm),
    ]),
  ]);
}

export function describeResults({ arms }: Job): string[] {
  const outputs = [...new Set(arms.flatMap((arm) => arm.outputs))];
  const named =
    outputs.slice(0, OUTPUTS_NAMED).join(', ') + (outputs.length > OUTPUTS_NAMED ? ', and more' : '');
  return [
    ...(named ? [`Fetched ${named}`] : []),
    ...arms.flatMap(({ notes }) => notes.map(({ message }) => message)),
  ];
}
