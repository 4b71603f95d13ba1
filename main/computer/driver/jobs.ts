import xa11y from '@crowecawcaw/xa11y';
import { messageOf, Problem } from '../../../shared/problems/problem.ts';
import { perform, photograph } from './deeds.ts';
import { listApps, readTree, readWidget } from './tree.ts';

export const JOBS = { listApps, readTree, readWidget, perform, photograph };
export type Jobs = typeof JOBS;

export function explained(job: keyof Jobs, error: unknown): Problem {
  if (error instanceof Problem) return error;
  const detail = messageOf(error)
    .replaceAll(/^Platform error \(-?\d+\): |\.$/g, '')
    .slice(0, 300);
  if (error instanceof xa11y.PermissionDeniedError || error instanceof xa11y.AccessibilityNotEnabledError) {
    return new Problem('computerNotPermitted', { detail });
  }
  return new Problem(job === 'listApps' ? 'computerUnreachable' : 'computerRefused', { detail });
}
