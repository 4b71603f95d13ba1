import type { Services } from '../../host/services.ts';
import { bounded } from '../../mcp/tool.ts';
import { clipped } from '../wording.ts';
import { digestOf } from './digest.ts';
import type { Dossier } from './dossier.ts';
import { gradeTests, knowledgeOf, withResearch } from './knowledge.ts';
import { asItStands, listInvestigations } from './summaries.ts';

const MAX_FOUND = 15;
const ITEM_LENGTH = 1500;

export function recallAll(services: Services, projectId: string): object {
  const listed = listInvestigations(services, projectId);
  return {
    investigations: bounded(listed.map(({ id, title, state, report }) => ({ id, title, state, report }))),
  };
}

/** Without words, the digest. With them, whatever has that label or holds them all, the newest first. */
export function recall(dossier: Dossier, find: string): Promise<object> {
  const stored = asItStands(dossier, dossier.read());
  return withResearch(dossier, (research) => {
    const knowledge = knowledgeOf(research, stored.id);
    const { question, state, report, narrative } = stored;
    if (find === '') {
      return { question, state, report, answer: narrative?.answer, knowledge: digestOf(stored, knowledge) };
    }
    const items = [
      ...stored.iterations.map(
        ({ number, headline, summary }) => `Iteration${number}: ${headline}. ${summary}`,
      ),
      ...knowledge.hypotheses.map(
        ({ label, status, statement, reason = '' }) =>
          `${label}: hypothesis, ${status}. ${statement} ${reason}`,
      ),
      ...knowledge.plans.map(
        ({ label, testOracle, acceptanceThreshold }) =>
          `${label}: plan. ${testOracle}; ${acceptanceThreshold}`,
      ),
      ...gradeTests(research, stored, knowledge).map(
        ({ label, name, pValue, qValue, standing, run }) =>
          `${label}: ${standing} test. ${name}; p = ${pValue}, q = ${qValue}; ${run}`,
      ),
      ...knowledge.findings.map(
        ({ label, title, evidence, interpretation, runs }) =>
          `${label}: finding. ${title}. ${evidence} ${interpretation} ${runs.join(' ')}`,
      ),
    ];
    const words = find.toLowerCase().split(/\s+/);
    const exact = items.filter((item) => item.toLowerCase().startsWith(`${words.join('')}:`));
    const found =
      exact.length > 0
        ? exact
        : items.filter((item) => words.every((word) => item.toLowerCase().includes(word)));
    const shown = found.slice(-MAX_FOUND).toReversed();
    return { matching: found.length, found: shown.map((item) => clipped(item, ITEM_LENGTH)) };
  });
}
