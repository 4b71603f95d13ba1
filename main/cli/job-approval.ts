import { type JobPlan, restrictedIn } from '../../shared/domain/job.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { isWithin } from '../compute/parcel.ts';
import { describeJobPlan, describeRestricted } from '../compute/plan-text.ts';
import { confirm } from './confirm.ts';
import { warn } from './output.ts';

/**
 * Shows a plan and has it approved, and returns the restricted files that may leave. With no terminal to ask at, the
 * command itself is the approval, unless the job costs money. `--yes` never covers restricted data.
 */
export async function approveJob(
  plan: JobPlan,
  yes: boolean | undefined,
  mayLeave: string[],
): Promise<string[]> {
  const canAsk = Boolean(process.stdin.isTTY);
  warn(describeJobPlan(plan));
  const isApproved = yes || (canAsk ? await confirm('Run it?') : !plan.costCeiling);
  if (!isApproved) throw new Problem('jobNeedsAgreement');
  const restricted = restrictedIn(plan);
  const named = restricted.filter((file) => isWithin(file, mayLeave));
  const isAllowed =
    named.length < restricted.length && canAsk && (await confirm(`${describeRestricted(plan)}\n`));
  return isAllowed ? restricted : named;
}
