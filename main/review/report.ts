import { describePlace, type Review, type ReviewFinding, Severity } from '../../shared/domain/review.ts';
import { counted } from '../../shared/wording.ts';

export function describeFinding(finding: ReviewFinding): string {
  return `${describePlace(finding)}: ${finding.severity}: ${finding.message} [${finding.check} ${finding.id}]`;
}

/** What was looked at, and what was found. */
export function summaryOf({ findings, dismissed, numbers, figures, citations, offline }: Review): string {
  const found = Severity.options.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity) : [];
  });
  const traced = numbers.filter(({ state, finding }) => state === 'traced' || !finding).length;
  const current = figures.filter(({ state }) => state === 'current').length;
  const seen = [
    numbers.length > 0 && `${traced} of ${counted(numbers.length, 'number')} traced`,
    figures.length > 0 && `${current} of ${counted(figures.length, 'figure')} up to date`,
    citations > 0 && `${counted(citations, 'work')} cited${offline ? ', not looked up' : ''}`,
    dismissed.length > 0 && `${counted(dismissed.length, 'finding')} dismissed`,
  ].filter(Boolean);
  return `${found.join(', ') || 'No findings'}.${seen.length > 0 ? ` ${seen.join('; ')}.` : ''}`;
}
