import { t } from 'i18next';
import { DEFAULT_TOLERANCE, MAX_TOLERANCE } from '../../shared/domain/reproduction.ts';

export const TOLERANCES = [0, 1e-12, DEFAULT_TOLERANCE, 1e-6, 1e-3, 1e-2, MAX_TOLERANCE];

export function describeTolerance(tolerance: number): string {
  if (tolerance === 0) return t('plan.exact');
  return t('plan.onePartIn', { parts: 1 / tolerance });
}
