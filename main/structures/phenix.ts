import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { findProgram } from '../platform/processes.ts';

/** A program that every installation has. */
export function findPhenix(environment: Environment): string | undefined {
  return findProgram('phenix.version', environment);
}

/** `molprobity` and `phenix.molprobity` are the same. It is recorded by name, so that another installation can repeat it. */
export function phenixProgram(typed: string, environment: Environment): string {
  const program = `phenix.${typed.trim().replace(/^phenix\./i, '')}`;
  if (/^[\w.-]+$/.test(program) && findProgram(program, environment)) return program;
  throw findPhenix(environment)
    ? new Problem('phenixProgramUnknown', { program })
    : new Problem('phenixMissing');
}
