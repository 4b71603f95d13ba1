import { gridOf } from '../../../shared/domain/job-terms.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeJobPlan } from '../../compute/plan-text.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { pathWithin } from '../../platform/paths.ts';
import { refuseAgentsJob } from '../agent-shell.ts';
import { connectToLocalHost } from '../host-connection.ts';
import { approveJob } from '../job-approval.ts';
import { followJob } from '../job-following.ts';
import { existingOrNewProject } from '../locate-project.ts';
import { printResult } from '../output.ts';
import { signingIn } from '../signing-in.ts';
import { type ResourceFlags, resourcesOf } from './machine.ts';
import { typedFile, workingFolder } from './project-records.ts';
import type { RecordFlags } from './record.ts';

interface Flags extends RecordFlags, ResourceFlags {
  on: string;
  detach?: boolean;
  sweep?: string[];
  exclude?: string[];
  sendRestricted?: string[];
  maxCost?: number;
  dryRun?: boolean;
  yes?: boolean;
}

export async function record(words: string[], flags: Flags): Promise<void> {
  if (!flags.dryRun) refuseAgentsJob(flags);
  const root = existingOrNewProject(flags);
  const inProject = (typed: string): string => {
    const file = pathWithin(root, typedFile(root, flags, typed));
    if (file === undefined) throw new Problem('outsideProject', { path: typed });
    return file;
  };
  const [program = ''] = words;
  const terms = {
    machine: flags.on,
    command: words.length === 1 && /\s/.test(program) ? program : words,
    folder: inProject(workingFolder(root, flags)),
    inputs: flags.input?.map(inProject),
    outputs: flags.output?.map(inProject),
    exclude: flags.exclude?.map(inProject),
    grid: gridOf(flags.sweep ?? []),
    resources: resourcesOf(flags),
    maxCost: flags.maxCost,
  };

  using connection = await connectToLocalHost(resolveLocations(flags));
  const { api } = connection;
  const request = { ...terms, projectId: (await api.projects.open({ path: root })).id };
  const plan = await api.jobs.plan(request);
  if (flags.dryRun) return printResult(flags, plan, describeJobPlan);
  const restricted = await approveJob(plan, flags.yes, flags.sendRestricted?.map(inProject) ?? []);
  const job = await signingIn(api, (mayAsk) =>
    api.jobs.submit({ ...request, approved: plan.digest, restricted, mayAsk }),
  );
  if (flags.detach) printResult(flags, job, ({ id }) => id);
  else await followJob(job, { ...flags, gateway: undefined, local: true });
}
