import type { Review } from '../../shared/domain/review.ts';
import { describeFinding, summaryOf } from './report.ts';

const MAX_LISTED = 30;

/** What the reviewer Specialist is asked, in a conversation of its own. */
export function opinionPrompt(review: Review): string {
  const { path, findings } = review;
  return [
    `Give a second opinion on \`${path}\`. Read it, and the scripts and results behind it.`,
    `Its numbers, figures, citations and statistics have been compared with the records. ${summaryOf(review)}`,
    ...(findings.length > 0
      ? [
          findings
            .slice(0, MAX_LISTED)
            .map((finding) => `- ${describeFinding(finding)}`)
            .join('\n'),
        ]
      : []),
    'Do not repeat that. Look at what computation cannot judge: whether the design supports each claim, what else could ' +
      'explain the results, and what is overstated or left out. Answer with the review itself, and not with a plan.',
  ].join('\n\n');
}
