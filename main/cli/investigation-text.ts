import {
  awaitsConfirmation,
  formatProbability,
  type InvestigationSummary,
  type InvestigationView,
  type Iteration,
} from '../../shared/domain/investigation.ts';
import { STOP_REASONS } from '../research/investigations/prompts.ts';
import { table } from './output.ts';

function stateOf({ state }: Pick<InvestigationSummary, 'state'>): string {
  return state.replace('_', ' ');
}

function part(title: string, lines: string[]): string {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)].join('\n') : '';
}

export function describeIteration({ number, headline, state }: Iteration): string {
  return `${number}. ${state === 'done' ? headline || '(no summary)' : `(${state})`}`;
}

export function describeList(investigations: InvestigationSummary[]): string {
  return table(
    investigations.map((each) => [
      each.id,
      stateOf(each),
      `${each.iterationCount}/${each.maxIterations}`,
      each.title,
    ]),
  );
}

export function describeInvestigation(view: InvestigationView): string {
  const { id, question, status, plan, iterations, spent, budget, stopReason, narrative, report, pdf } = view;
  const cost = spent === null ? 'no cost reported' : `$${spent.toFixed(2)} spent`;
  const parts = [
    [
      question,
      [
        id,
        stateOf(view),
        status,
        `${iterations.length} of ${view.maxIterations} iterations`,
        cost,
        budget && `budget $${budget}`,
      ]
        .filter(Boolean)
        .join(' · '),
      stopReason && `It stopped because ${STOP_REASONS[stopReason]}.`,
    ]
      .filter(Boolean)
      .join('\n'),
    part('Plan', (iterations.length === 0 && plan?.split('\n')) || []),
    part('Answer', narrative?.answer.split('\n') ?? []),
    part('Iterations', iterations.map(describeIteration)),
    part(
      'Hypotheses',
      view.hypotheses.map((each) => `${each.label} ${each.status}: ${each.statement}`),
    ),
    part(
      'Findings',
      view.findings.map(({ label, title }) => `${label} ${title}`),
    ),
    part(
      'Tests',
      view.tests.map(
        ({ label, name, pValue, qValue, standing }) =>
          `${label} p = ${formatProbability(pValue)}, q = ${formatProbability(qValue)}, ${standing}: ${name}`,
      ),
    ),
    part('Unresolved', view.unresolved),
    part(
      'Report',
      [report, pdf].filter((file) => file !== null),
    ),
  ];
  return parts.filter(Boolean).join('\n\n');
}

/** What it is waiting for, and how to answer. */
export function describeWait(view: InvestigationView): string | undefined {
  const { id, state, continuesAt } = view;
  const answers = `\`benchtop investigate continue ${id}\`, or \`steer ${id} FEEDBACK\``;
  if (awaitsConfirmation(view)) return `The plan waits for you. Answer with ${answers}.`;
  if (state !== 'awaiting_feedback' || !continuesAt) return undefined;
  return `It waits for feedback until ${new Date(continuesAt).toLocaleTimeString()}. Answer with ${answers}.`;
}
