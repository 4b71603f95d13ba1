import { addAbortListener } from 'node:events';
import { z } from 'zod';
import { describeSoftware } from '../../../shared/domain/environment.ts';
import { type Replay, type ReplayPlan, reproductionOf } from '../../../shared/domain/replay.ts';
import { DEFAULT_TOLERANCE, type Reproduction, Tolerance } from '../../../shared/domain/reproduction.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { dispatchIn } from '../../compute/dispatch.ts';
import { describeJobPlan } from '../../compute/plan-text.ts';
import { refuseObstacles, type Wish } from '../../replay/job.ts';
import { bounded, defineTool, PathInput, type ToolContext } from '../tool.ts';
import { clearRestricted } from './compute.ts';

const LOG_LENGTH = 4000;

export const runRebuild = defineTool({
  name: 'run_rebuild',
  description:
    'Runs again, in order, exactly the recorded steps that are out of date. Prefer it to typing them anew. The user is asked first.',
  input: z.object({ paths: z.array(PathInput).optional().describe('The results wanted. Without it, all') }),
  readOnly: false,
  async run(context, { paths = [] }) {
    const { state, steps, problem, log } = await replay(
      context,
      { kind: 'rebuild', paths },
      DEFAULT_TOLERANCE,
    );
    return {
      state,
      steps: bounded(
        steps.map((step) => ({ command: step.command, state: step.state, outputs: bounded(step.outputs) })),
      ),
      ...(problem && { problem: problem.message, log: log.slice(-LOG_LENGTH) }),
    };
  },
});

export const runReproduce = defineTool({
  name: 'run_reproduce',
  description:
    'Makes a file again from its recorded inputs, in a scratch folder with no network, and compares. The verdict is ' +
    'identical, equivalent (only dates, ids or rounding differ), different or failed. The user is asked first.',
  input: z.object({
    path: PathInput,
    tolerance: Tolerance.optional().describe('Relative, for numbers. 1e-9 by default'),
    freshEnvironment: z
      .boolean()
      .optional()
      .describe('First download and install the recorded package versions'),
  }),
  readOnly: false,
  async run(context, input) {
    const { verdict, outputs, changedVersions, notes, log } = await reproduceFor(context, input);
    return {
      verdict,
      outputs: bounded(outputs.map(({ recorded: _recorded, sha256: _sha256, ...output }) => output)),
      changedVersions: bounded(changedVersions),
      notes: bounded(notes.map(({ message }) => message)),
      log: log.slice(-LOG_LENGTH),
    };
  },
});

export async function reproduceFor(
  context: ToolContext,
  {
    path,
    freshEnvironment,
    tolerance = DEFAULT_TOLERANCE,
  }: { path: string; freshEnvironment?: boolean; tolerance?: number },
): Promise<Reproduction> {
  return reproductionOf(
    await replay(context, { kind: 'reproduce', paths: [path], freshEnvironment }, tolerance),
  );
}

/** The commands get the approval that the agent's own would, and stop with its turn. */
async function replay(context: ToolContext, wish: Wish, tolerance: number): Promise<Replay> {
  const { replays, provenance, projectId, root, findCaller } = context;
  const caller = await findCaller();
  const proposal = await replays.propose(projectId, wish);
  const { plan } = proposal;
  refuseObstacles(plan);
  const jobs = plan.steps.flatMap((step) => step.job ?? []);
  const needsPerson = plan.warnings.length > 0 || Boolean(plan.fresh) || jobs.length > 0;
  const request = { command: scriptOf(plan), needsPerson };
  if (plan.steps.length > 0 && !(await caller.approves(request))) throw new Problem('toolDenied');
  for (const job of jobs) await clearRestricted(caller, job);
  const { actor, withheld, enclosure } = caller;
  const agreed = plan.steps.map(({ run }) => run);
  const job = await replays.start(projectId, proposal, {
    actor,
    withheld,
    enclosure,
    agreed,
    tolerance,
    network: false,
    dispatch: dispatchIn(context, projectId, actor),
  });
  using _stopping = addAbortListener(caller.signal, () => void job.cancel());
  const outcome = await job.finished;
  const runs = await provenance.inFolder(root, ({ index }) =>
    outcome.steps.flatMap(({ state, newRun }) =>
      state === 'done' && newRun ? (index.run(newRun) ?? []) : [],
    ),
  );
  for (const run of runs) caller.showRun(run);
  return outcome;
}

function scriptOf({ kind, steps, warnings, handEdited, fresh }: ReplayPlan): string {
  const remarks = [
    kind === 'rebuild' ? 'Rebuild, in the project' : 'Reproduce, in a scratch folder',
    ...(fresh?.environments ?? []).map((one) => `First download ${describeSoftware(one).join(', ')}`),
    ...warnings.map(({ message }) => message),
    ...handEdited.map((file) => `${file} was edited by hand. That version is kept in its history.`),
  ];
  const commands = steps.map(({ command, folder, job }) => {
    if (job) return describeJobPlan(job);
    return folder ? `# in ${folder}\n${command}` : command;
  });
  return [...remarks.map((remark) => `# ${remark}`), ...commands].join('\n');
}
