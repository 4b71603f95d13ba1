import type { Verification } from '../../../../shared/domain/storage.ts';
import { type Audit, type AuditFinding } from '../../../../shared/domain/study.ts';
import type { Survey } from '../survey.ts';
import { checkDatasets } from './datasets.ts';
import { checkClaims, checkLinks, checkSources } from './evidence.ts';
import { checkArtifacts, checkCompute, checkPlans, checkReview } from './work.ts';

type Check = (survey: Survey) => Iterable<AuditFinding> | Promise<AuditFinding[]>;

const CHECKS: readonly Check[] = [
  checkClaims,
  checkDatasets,
  checkLinks,
  checkCompute,
  checkArtifacts,
  checkReview,
  checkPlans,
  checkSources,
];

/** Following the chains reads the whole ledger, so a view that refreshes at every change goes without. */
export async function auditOf(survey: Survey, chains?: Verification): Promise<Audit> {
  const damage = (chains?.problems ?? []).map(({ message }): AuditFinding => ({
    check: 'ledger.damaged',
    severity: 'critical',
    subject: '.benchtop/ledger',
    evidence: message,
    remedy: 'Restore the ledger from a copy. Until then, it cannot show what came first.',
  }));
  const found = await Promise.all(CHECKS.map(async (check) => [...(await check(survey))]));
  const {
    critical = [],
    major = [],
    note = [],
  } = Object.groupBy([...damage, ...found.flat()], ({ severity }) => severity);
  return {
    ok: critical.length + major.length === 0,
    counts: { critical: critical.length, major: major.length, note: note.length },
    findings: [...critical, ...major, ...note],
  };
}
