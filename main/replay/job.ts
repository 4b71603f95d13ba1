import { newId } from '../../shared/domain/common.ts';
import type { Replay, ReplayKind, ReplayPlan, StepProgress } from '../../shared/domain/replay.ts';
import type { Reproduction } from '../../shared/domain/reproduction.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import { projectVariables } from '../environments/activation.ts';
import type { Environment } from '../platform/environment.ts';
import type { ProjectLocation } from '../provenance/store/project-records.ts';
import { withRecords } from '../runs/recovery.ts';
import type { Progress } from './progress.ts';
import { planRebuild } from './rebuild-plan.ts';
import { rebuild, type RebuildOptions } from './rebuild.ts';
import { withRemoteSteps } from './remote-steps.ts';
import { planReproduction } from './reproduce-plan.ts';
import { reproduce, type ReproduceOptions } from './reproduce.ts';

const LIVE_LOG_LENGTH = 16_000;

export interface Wish {
  kind: ReplayKind;
  paths: string[];
  /** For a reproduction: installs the recorded versions first. */
  freshEnvironment?: boolean;
}

export interface StartOptions extends Omit<RebuildOptions & ReproduceOptions, 'environment'> {
  id?: string;
  /** The runs of the plan that a person saw. */
  agreed?: string[];
  /** Variables that the commands must not inherit. */
  withheld?: string[];
  onChange: (replay: Replay) => void;
}

/** A plan, and the means to carry out exactly that plan. */
export interface Proposal extends Wish {
  plan: ReplayPlan;
  carryOut(options: StartOptions, progress: Progress): Promise<Reproduction | void>;
}

export async function propose(project: ProjectLocation, wish: Wish, given: Environment): Promise<Proposal> {
  // A fresh environment is of most use when the chosen one is gone.
  const environment = wish.freshEnvironment ? given : await projectVariables(project, given);
  const complete = (options: StartOptions): RebuildOptions & ReproduceOptions => ({
    ...options,
    environment: {
      ...environment,
      ...Object.fromEntries(options.withheld?.map((name) => [name, undefined]) ?? []),
    },
  });
  return withRecords(project, async (planning): Promise<Proposal> => {
    if (wish.kind === 'rebuild') {
      const planned = await planRebuild(planning, wish.paths);
      const steps = { ...planned, plan: await withRemoteSteps(planning, planned.plan) };
      const carryOut: Proposal['carryOut'] = (options, progress) =>
        withRecords(project, (records) => rebuild(records, steps, complete(options), progress));
      return { ...wish, plan: steps.plan, carryOut };
    }
    const planned = await planReproduction(planning, wish, environment);
    const chain = { ...planned, plan: await withRemoteSteps(planning, planned.plan) };
    const carryOut: Proposal['carryOut'] = (options, progress) =>
      withRecords(project, (records) => reproduce(records, chain, complete(options), progress));
    return { ...wish, plan: chain.plan, carryOut };
  });
}

/** A rebuild or a reproduction under way, in the host or in the CLI. */
export class ReplayJob implements Progress {
  readonly replay: Replay;
  /** Never rejects: every way to end is a state. */
  readonly finished: Promise<Replay>;
  readonly #stop = new AbortController();
  readonly #onChange: StartOptions['onChange'];

  /** Throws, having run nothing, if the plan cannot run or lacks a person's agreement. */
  constructor(proposal: Proposal, options: StartOptions) {
    checkPlan(proposal.plan, options.agreed);
    this.#onChange = options.onChange;
    this.replay = {
      id: options.id ?? newId('job'),
      kind: proposal.kind,
      paths: proposal.paths,
      startedAt: new Date().toISOString(),
      state: 'running',
      steps: proposal.plan.steps.map((step) => ({ ...step, state: 'waiting', newRun: null })),
      log: '',
      problem: null,
      reproduction: null,
    };
    this.finished = this.#see(proposal.carryOut(options, this));
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  cancel(): Promise<Replay> {
    this.#stop.abort();
    return this.finished;
  }

  step(position: number, state: StepProgress['state'], newRun?: string): void {
    Object.assign(this.replay.steps[position] ?? {}, { state, newRun: newRun ?? null });
    if (state === 'running') this.replay.log = '';
    this.#onChange(this.replay);
  }

  log(text: string): void {
    const end = text.slice(-LIVE_LOG_LENGTH);
    if (end === this.replay.log) return;
    this.replay.log = end;
    this.#onChange(this.replay);
  }

  async #see(work: Promise<Reproduction | void>): Promise<Replay> {
    const { replay } = this;
    try {
      replay.reproduction = (await work) ?? null;
      replay.state = 'done';
    } catch (error) {
      replay.state = this.signal.aborted ? 'cancelled' : 'failed';
      replay.problem = this.signal.aborted ? new Problem('replayCancelled').report : reportOf(error);
      for (const step of replay.steps) if (step.state === 'running') step.state = replay.state;
    }
    this.#onChange(replay);
    return replay;
  }
}

export function refuseObstacles({ obstacles }: ReplayPlan): void {
  if (obstacles[0]) throw Problem.from(obstacles[0]);
}

function checkPlan(plan: ReplayPlan, agreed: string[] | undefined): void {
  refuseObstacles(plan);
  if (!agreed && plan.warnings.length > 0) throw new Problem('agreementNeeded');
  const seen = new Set(agreed);
  if (agreed && !plan.steps.every(({ run }) => seen.has(run))) throw new Problem('planChanged');
}
