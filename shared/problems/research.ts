import type { ProblemDefinitions } from './definition.ts';

export const researchProblems = {
  recordInvalid: {
    kind: 'BAD_REQUEST',
    text: 'That {{kind}} was not recorded: {{detail}}. Correct it and try again.',
  },
  recordUnknown: {
    kind: 'NOT_FOUND',
    text: 'This project has no {{kind}} {{id}}. Check the id.',
  },
  recordPointsAtNothing: {
    kind: 'NOT_FOUND',
    text: 'That {{kind}} was not recorded: “{{field}}” names {{id}}, and this project has no such {{expected}}. Record that first, or correct the id.',
  },
  claimWithoutEvidence: {
    kind: 'BAD_REQUEST',
    text: 'A claim that is {{status}} needs a source or an experiment. Name one, or record it as a hypothesis or as unsupported.',
  },
  findingWithoutEvidence: {
    kind: 'BAD_REQUEST',
    text: 'A finding must name a run or quote a source. Run the analysis or find the passage, then record it.',
  },
  datasetOwnAncestor: {
    kind: 'BAD_REQUEST',
    text: 'The dataset {{id}} would be derived from itself. Check its parents.',
  },
  approvalNeedsPerson: {
    kind: 'FORBIDDEN',
    text: 'Only a person can grant or change an approval. Ask the user to approve {{plan}}.',
  },
  computeNotApproved: {
    kind: 'FORBIDDEN',
    text: 'The compute plan {{plan}} needs an approval, and has none that is still valid: one ends when it expires or the plan changes. Ask a person to approve it.',
  },
} as const satisfies ProblemDefinitions;
