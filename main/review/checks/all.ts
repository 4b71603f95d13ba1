import type { Check } from './check.ts';

/** They run once the numbers and figures are traced, since those lead to the scripts. */
export const CHECKS: readonly Check[] = [];
