import type { ProblemDefinitions } from './definition.ts';

export const evaluationProblems = {
  evaluationExists: {
    kind: 'CONFLICT',
    text: '{{path}} exists already. Choose another name.',
  },
  evaluationUnknown: {
    kind: 'NOT_FOUND',
    text: 'This project has no evaluation called {{name}}. Look in its evaluations folder, or begin one with `benchtop eval init`.',
  },
  evaluationNotGraded: {
    kind: 'CONFLICT',
    text: 'The evaluation {{name}} has no scores yet. Grade it with `benchtop eval grade`.',
  },
  evaluationBusy: {
    kind: 'CONFLICT',
    text: 'Another command is running the evaluation {{name}}. Wait for it, or stop it.',
  },
  evaluationInterrupted: {
    kind: 'CONFLICT',
    text: '{{detail}} The answers so far are kept, and the same command goes on from {{task}}.',
  },
  entrantFixed: {
    kind: 'CONFLICT',
    text: 'The evaluation {{name}} was begun with another --{{flag}} ({{value}}). Leave that flag out to go on, or choose a new name.',
  },
  suiteChanged: {
    kind: 'CONFLICT',
    text: 'The evaluation {{name}} was made for other tasks (suite {{suite}}, of Benchtop {{benchtop}}). Its scores are kept. Begin a new one for today’s tasks.',
  },
  suitesDiffer: {
    kind: 'CONFLICT',
    text: 'Scores from different suites cannot be compared: {{suites}}. Run them again with one version of Benchtop.',
  },
} as const satisfies ProblemDefinitions;
