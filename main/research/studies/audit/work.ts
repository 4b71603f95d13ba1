import type { Artifact, AuditFinding } from '../../../../shared/domain/study.ts';
import { counted } from '../../../../shared/wording.ts';
import { code, codes, quoted, shortHash } from '../../wording.ts';
import { prosePath } from '../prose.ts';
import { isRequired } from '../stages.ts';
import type { Survey } from '../survey.ts';
import { describeDeviation, REGISTRATIONS } from '../views/experiments.ts';

type Fault = Omit<AuditFinding, 'subject'>;

export function* checkCompute({ compute }: Survey): Generator<AuditFinding> {
  for (const { plan, approval, results, unapproved } of compute) {
    for (const { id, time, isRatified } of unapproved) {
      yield {
        check: isRatified ? 'compute.ratified' : 'compute.unapproved',
        severity: isRatified ? 'note' : 'critical',
        subject: plan.id,
        evidence: `${quoted(plan.headline)} needs an approval, and had no valid one when ${code(id)} began at ${time}.`,
        remedy: isRatified
          ? 'A person accepted it afterwards. Say so where it matters.'
          : `A person who accepts it all the same must approve the plan, and name ${code(id)} in the scope.`,
      };
    }
    if (approval === 'waiting' && results.length + unapproved.length === 0) {
      yield {
        check: 'compute.waiting',
        severity: 'note',
        subject: plan.id,
        evidence: `${quoted(plan.headline)} has no valid approval, and has not run.`,
        remedy: 'Ask a person to approve it before it runs.',
      };
    }
  }
}

function faultOf({ path, state, sha256, presentSha256, because, reproduction }: Artifact): Fault | undefined {
  const file = code(path);
  if (state === 'withdrawn') {
    const evidence = `${file} was withdrawn from the study, and is not checked.`;
    return { check: 'artifact.withdrawn', severity: 'note', evidence, remedy: 'See that no claim needs it.' };
  }
  if (state === 'changed') {
    const evidence =
      presentSha256 === sha256
        ? `${file} was edited after the run that made it.`
        : `${file} was recorded with the hash ${shortHash(sha256)}, and is now ${shortHash(presentSha256 ?? '')}.`;
    const remedy =
      'Restore it from its history. If the change is meant, have its run make it, and record the artifact or the result again.';
    return { check: 'artifact.changed', severity: 'critical', evidence, remedy };
  }
  if (state === 'missing') {
    const remedy = 'Restore it from its history, make it again, or withdraw the artifact with a reason.';
    return { check: 'artifact.missing', severity: 'major', evidence: `${file} is gone.`, remedy };
  }
  if (state === 'stale') {
    const evidence = `${file} is out of date, because of a change to ${codes(because)}.`;
    const remedy = 'Rebuild it, check the claims that rest on it, and record the new result.';
    return { check: 'artifact.stale', severity: 'major', evidence, remedy };
  }
  if (reproduction !== 'different' && reproduction !== 'failed') return undefined;
  return {
    check: 'artifact.unreproduced',
    severity: 'major',
    evidence: `${file} ${reproduction === 'failed' ? 'could not be made again' : 'came out different when it was made again'}.`,
    remedy: 'Find the cause, such as a missing seed or an unrecorded input, and reproduce it again.',
  };
}

export function checkArtifacts({ artifacts }: Survey): AuditFinding[] {
  return artifacts.flatMap((artifact) => {
    const fault = faultOf(artifact);
    return fault ? { ...fault, subject: artifact.path } : [];
  });
}

export function* checkPlans({ experiments }: Survey): Generator<AuditFinding> {
  for (const { id: subject, objective, registration, deviations, results } of experiments) {
    const note = (check: string, fact: string, remedy: string): AuditFinding => ({
      check,
      severity: 'note',
      subject,
      evidence: `${quoted(objective)}: ${fact}`,
      remedy,
    });
    if (registration === 'open') {
      yield note('plan.open', REGISTRATIONS.open, 'Run it, and record the result whatever it is.');
    } else if (registration !== 'preregistered') {
      yield note('plan.unregistered', REGISTRATIONS[registration], 'Report it as exploratory.');
    }
    for (const deviation of deviations) {
      yield note('plan.deviation', describeDeviation(deviation), 'Report the deviation, and its reason.');
    }
    const unreported = results.flatMap(({ id, run }) => (id ? [] : (run ?? [])));
    if (unreported.length > 0) {
      const fact = `no result names ${counted(unreported.length, 'run')} of its command: ${codes(unreported)}.`;
      yield note('plan.unreported', fact, 'Record a result for each, so that none seems to be picked.');
    }
  }
}

export function* checkReview({ study, prose }: Survey): Generator<AuditFinding> {
  if (!study || !isRequired(study, 'review') || prose.REVIEW.length > 0) return;
  yield {
    check: 'review.missing',
    severity: 'major',
    subject: prosePath('REVIEW'),
    evidence: `A ${study.profile} study needs a review, and ${code(prosePath('REVIEW'))} has no text.`,
    remedy: 'Have someone other than its author check the work, and write down what they found.',
  };
}
