import type { ProblemDefinitions } from './definition.ts';

export const layoutProblems = {} as const satisfies ProblemDefinitions;
