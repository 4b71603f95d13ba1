import type { ProblemDefinitions } from './definition.ts';

export const reviewProblems = {
  notReviewable: {
    kind: 'BAD_REQUEST',
    text: '{{path}} cannot be reviewed. Choose a Markdown, LaTeX or Typst document, a notebook, a PDF, or a script in Python or R. Save a Word document as a PDF first.',
  },
  findingUnknown: {
    kind: 'NOT_FOUND',
    text: '{{path}} has no finding {{id}}. It may have been mended: `benchtop review` lists those that remain.',
  },
} as const satisfies ProblemDefinitions;
