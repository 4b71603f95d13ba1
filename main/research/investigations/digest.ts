import {
  formatProbability,
  type Hypothesis,
  type Investigation,
} from '../../../shared/domain/investigation.ts';
import { clipped } from '../wording.ts';
import { isOpen, type Knowledge, unmetPlans } from './knowledge.ts';

/** Characters for each part, and for one item of it. */
const ROOM = {
  feedback: [4500, 2100],
  iterations: [3500, 1200],
  findings: [4000, 500],
  hypotheses: [1500, 300],
  tests: [1200, 200],
  notices: [800, 400],
} as const;

/** No digest is longer, however long the investigation. */
export const MAX_DIGEST_LENGTH = 22_000;

/** The newest items that fit, and a count of the rest. */
function part<Item>(
  title: string,
  [room, each]: readonly [number, number],
  items: readonly Item[],
  describe: (item: Item, age: number) => string,
): string {
  const lines: string[] = [];
  let left: number = room;
  for (const item of items.toReversed()) {
    const line = `- ${clipped(describe(item, lines.length).replaceAll(/\s+/g, ' '), each)}`;
    left -= line.length + 1;
    if (left < 0) break;
    lines.unshift(line);
  }
  const omitted = items.length - lines.length;
  const rest =
    omitted > 0 ? [`(${omitted} earlier ones are left out. \`investigation_read\` finds them.)`] : [];
  return items.length > 0 ? [`## ${title}`, ...rest, ...lines].join('\n') : '';
}

function describeHypothesis({ label, status, statement, reason }: Hypothesis): string {
  return `${label} (${status}): ${statement}${reason ? ` Why: ${reason}` : ''}`;
}

/** What a model with a fresh context needs in order to go on. */
export function digestOf(
  { iterations, feedback }: Pick<Investigation, 'iterations' | 'feedback'>,
  knowledge: Knowledge,
): string {
  const { hypotheses, findings, tests } = knowledge;
  const done = iterations.filter(({ state }) => state === 'done');
  const withStatus = (wanted: string): Hypothesis[] => hypotheses.filter(({ status }) => status === wanted);
  const parts = [
    part('Earlier iterations', ROOM.iterations, done, ({ number, headline, summary }, age) =>
      age < 2 ? `${number}. ${headline}: ${summary}` : `${number}. ${headline}`,
    ),
    part(
      'Findings',
      ROOM.findings,
      findings,
      ({ label, title, evidence }) => `${label}: ${title}. ${evidence}`,
    ),
    part('Open hypotheses', ROOM.hypotheses, hypotheses.filter(isOpen), describeHypothesis),
    part('Supported hypotheses', ROOM.hypotheses, withStatus('supported'), describeHypothesis),
    part(
      'Rejected hypotheses, not to be tested again',
      ROOM.hypotheses,
      withStatus('rejected'),
      describeHypothesis,
    ),
    part(
      'Tests that are planned and not yet run',
      ROOM.tests,
      unmetPlans(knowledge),
      (plan) => `${plan.label}: ${plan.testOracle}; ${plan.acceptanceThreshold}`,
    ),
    part(
      `Tests so far: ${tests.length}`,
      ROOM.tests,
      tests,
      ({ label, name, pValue, qValue }) =>
        `${label}: p = ${formatProbability(pValue)}, q = ${formatProbability(qValue)}, ${name}`,
    ),
    part('What went wrong last time', ROOM.notices, done.at(-1)?.notices ?? [], ({ message }) => message),
    part(
      'Feedback from the user, which comes before the plan',
      ROOM.feedback,
      feedback,
      ({ text, isHeard }) => (isHeard ? text : `NEW: ${text}`),
    ),
  ];
  return parts.filter(Boolean).join('\n\n') || 'Nothing has been recorded yet.';
}
