import {
  type Replay,
  type ReplayKind,
  type ReplayPlan,
  reproductionOf,
} from '../../../shared/domain/replay.ts';
import { DEFAULT_TOLERANCE, type Reproduction } from '../../../shared/domain/reproduction.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { STOP_SIGNALS } from '../../platform/processes.ts';
import { type Proposal, propose, refuseObstacles, ReplayJob, type Wish } from '../../replay/job.ts';
import { refuseAgentsJob } from '../agent-shell.ts';
import { confirm } from '../confirm.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingProject } from '../locate-project.ts';
import { printResult, warn } from '../output.ts';
import { describePlan, describeRebuild, describeReproduction, endOfLog, type Shown } from '../replay-text.ts';
import { shownPath, typedFile } from './project-records.ts';

export interface ReplayFlags extends ProjectFlags {
  dryRun?: boolean;
  yes?: boolean;
  network?: boolean;
  freshEnv?: boolean;
  tolerance?: number;
}

export async function rebuild(files: string[], flags: ReplayFlags): Promise<void> {
  const outcome = await replay('rebuild', files, flags);
  if (!outcome) return;
  const { state, steps, problem, log } = outcome.replay;
  const runs = steps.flatMap(({ newRun }) => newRun ?? []);
  printResult(flags, { runs, state, steps, problem }, () => describeRebuild(outcome.replay));
  if (!problem) return;
  if (problem.code === 'stepFailed' && log) warn(endOfLog(log));
  throw Problem.from(problem);
}

export async function reproduce(file: string, flags: ReplayFlags): Promise<void> {
  const outcome = await replay('reproduce', [file], flags);
  if (!outcome) return;
  const { reproduction, problem } = outcome.replay;
  if (problem) throw Problem.from(problem);
  if (!reproduction) return;
  printResult(flags, reproduction, () => describeReproduction(reproduction, outcome.shown));
  if (!['identical', 'equivalent'].includes(reproduction.verdict)) process.exitCode = 1;
}

/** For a command that has its own result to print. */
export async function reproduceRecorded(projectPath: string, flags: ReplayFlags): Promise<Reproduction> {
  const root = existingProject(flags);
  const proposal = await proposalFor(root, { kind: 'reproduce', paths: [projectPath] }, flags);
  refuseObstacles(proposal.plan);
  warn(describePlan(proposal.plan, false, shownPath(root, flags)));
  return reproductionOf(await carryOut(proposal, flags));
}

/** Shows the plan and carries it out. Undefined if it was only to be shown. */
async function replay(
  kind: ReplayKind,
  files: string[],
  flags: ReplayFlags,
): Promise<{ replay: Replay; shown: Shown } | undefined> {
  const root = existingProject(flags);
  const shown = shownPath(root, flags);
  const wish = {
    kind,
    paths: files.map((file) => typedFile(root, flags, file)),
    freshEnvironment: flags.freshEnv,
  };
  const proposal = await proposalFor(root, wish, flags);
  const { plan } = proposal;
  const description = describePlan(plan, Boolean(flags.network), shown);
  if (flags.dryRun) printResult(flags, plan, () => description);
  else if (plan.steps.length > 0) warn(description);
  if (flags.dryRun || plan.obstacles.length > 0) {
    for (const { message } of plan.obstacles) warn(message);
    process.exitCode = Number(plan.obstacles.length > 0);
    return undefined;
  }
  return { replay: await carryOut(proposal, flags), shown };
}

function proposalFor(root: string, wish: Wish, flags: ReplayFlags): Promise<Proposal> {
  return propose({ root, stateDir: resolveLocations(flags).stateDir }, wish, childEnvironment(process.env));
}

async function carryOut(proposal: Proposal, flags: ReplayFlags): Promise<Replay> {
  const { plan } = proposal;
  if (plan.steps.some((step) => step.job)) refuseAgentsJob(flags);
  const job = new ReplayJob(proposal, {
    actor: null,
    agreed: flags.yes || (await agrees(plan)) ? plan.steps.map(({ run }) => run) : undefined,
    network: Boolean(flags.network),
    tolerance: flags.tolerance ?? DEFAULT_TOLERANCE,
    onChange: announcer(),
    dispatch: async (repetition, signal) =>
      (await import('./job-dispatch.ts')).dispatch(flags, repetition, signal),
  });
  const cancel = (): void => void job.cancel();
  for (const signal of STOP_SIGNALS) process.on(signal, cancel);
  return await job.finished.finally(() => {
    for (const signal of STOP_SIGNALS) process.off(signal, cancel);
  });
}

async function agrees({ warnings, steps }: ReplayPlan): Promise<boolean> {
  const isRemote = steps.some((step) => step.job);
  if ((warnings.length === 0 && !isRemote) || !process.stdin.isTTY) return false;
  const agreed = await confirm('Run them?');
  if (isRemote && !agreed) throw new Problem('jobNeedsAgreement');
  return agreed;
}

/** Says when each step starts or is passed over. */
function announcer(): (replay: Replay) => void {
  let announced = 0;
  return ({ steps }) => {
    for (let step = steps[announced]; step && step.state !== 'waiting'; step = steps[announced]) {
      announced += 1;
      const what = step.state === 'skipped' ? 'not needed after all' : (step.command.split('\n')[0] ?? '');
      warn(`step ${announced} of ${steps.length}: ${what}`);
    }
  };
}
