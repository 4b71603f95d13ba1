import type { ProblemDefinitions } from './definition.ts';

export const modelProblems = {} as const satisfies ProblemDefinitions;
