import { z } from 'zod';
import { REVIEW_CAVEAT } from '../../../shared/domain/review.ts';
import { describeFinding, summaryOf } from '../../review/report.ts';
import { bounded, defineTool, PathInput } from '../tool.ts';
import { reproduceFor } from './run-replay.ts';

export const fileReview = defineTool({
  name: 'file_review',
  description:
    "Checks a report, paper, notebook, PDF or script by computation: its numbers against runs' outputs, its figures " +
    'against the ledger, its citations, and its statistics. Use it before you hand one over, and mend every error at ' +
    'its cause. Only the user can dismiss a finding.',
  input: z.object({
    path: PathInput,
    offline: z.boolean().optional().describe('Do not look up the works that it cites'),
    reproduce: z.boolean().optional().describe('Also make each figure again. The user is asked first'),
  }),
  readOnly: false,
  async run(context, { path, offline, reproduce }) {
    const review = await context.reviews.of(context.root, {
      path,
      offline,
      reproduce: reproduce ? (figure) => reproduceFor(context, { path: figure }) : undefined,
    });
    const worstFirst = ['error', 'warning', 'note'].flatMap((wanted) =>
      review.findings.filter(({ severity }) => severity === wanted),
    );
    return {
      summary: summaryOf(review),
      findings: bounded(worstFirst.map(describeFinding)),
      caveat: REVIEW_CAVEAT,
    };
  },
});
