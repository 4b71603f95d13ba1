import type { ProblemDefinitions } from './definition.ts';

export const agentProblems = {} as const satisfies ProblemDefinitions;
