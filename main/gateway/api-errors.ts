import { ORPCError, ValidationError } from '@orpc/server';
import { Problem, type ProblemReport, unforeseen } from '../../shared/problems/problem.ts';
import { describeIssues } from '../../shared/validation.ts';
import type { Logger } from '../host/logger.ts';

export type ApiError = ORPCError<string, ProblemReport>;

function apiErrorOf(problem: Problem): ApiError {
  return new ORPCError(problem.kind, { defined: true, message: problem.message, data: problem.report });
}

/** Gives every failure the same shape on the wire, and logs those that are bugs. */
export function toApiError(error: unknown, logger: Logger): ApiError {
  if (error instanceof Problem) return apiErrorOf(error);
  if (error instanceof ORPCError && error.code === 'BAD_REQUEST') {
    const detail =
      error.cause instanceof ValidationError ? describeIssues(error.cause.issues) : error.message;
    return apiErrorOf(new Problem('invalidInput', { detail }));
  }
  logger.error({ err: error }, 'an API call failed');
  return apiErrorOf(unforeseen(error));
}

/** An oRPC interceptor that applies `toApiError`. */
export function explainingErrors(
  logger: Logger,
): <Result>(call: { next: () => Promise<Result> }) => Promise<Result> {
  return ({ next }) => next().catch((error: unknown) => Promise.reject(toApiError(error, logger)));
}
