import type { ProblemDefinitions } from './definition.ts';

export const sessionProblems = {} as const satisfies ProblemDefinitions;
