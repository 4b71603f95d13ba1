import type { ProblemDefinitions } from './definition.ts';

export const provenanceProblems = {
  runUnknown: {
    kind: 'NOT_FOUND',
    text: 'This project has no run {{id}}. `benchtop trace FILE` names the run behind a file.',
  },
} as const satisfies ProblemDefinitions;
