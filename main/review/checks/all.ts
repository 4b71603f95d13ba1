import type { Check } from './check.ts';
import { checkCitations } from './citations/citations.ts';
import { grim } from './reported/grim.ts';
import { statcheck } from './reported/statcheck.ts';
import { checkScripts } from './scripts/scripts.ts';

/** They run once the numbers and figures are traced, since those lead to the scripts. */
export const CHECKS: readonly Check[] = [checkCitations, statcheck, grim, checkScripts];
