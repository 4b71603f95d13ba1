import type { Settings } from '../../../shared/domain/settings.ts';
import type { StopReason } from '../../../shared/domain/investigation.ts';
import { clipped } from '../wording.ts';
import type { Stored } from './dossier.ts';

const PLAN_REPEATED = 6000;

/** Completes "It stopped because". */
export const STOP_REASONS: Record<StopReason, string> = {
  answered: 'the agent held the question to be answered',
  stalled: 'two iterations in a row recorded nothing new',
  iterations: 'it had used all its iterations',
  asked: 'the user asked for the report',
  time: 'it had used all its time',
  budget: 'its budget would not cover another iteration',
  dailyBudget: 'the day’s budget would not cover another iteration',
  providerBudget: 'the day’s budget for its provider would not cover another iteration',
};

function paragraphs(...texts: (string | false | null)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function subject({ question, outline }: Stored): string {
  const data = outline ? `<data>\n${outline}\n</data>` : 'There is no data. Work from the literature.';
  return paragraphs(`<question>\n${question}\n</question>`, data);
}

function knowledge(digest: string): string {
  return `<knowledge>\n${digest}\n</knowledge>`;
}

export function planPrompt(stored: Stored): string {
  const { plan, feedback, maxIterations } = stored;
  return paragraphs(
    `Plan an investigation. You will then carry it out unattended, in at most ${maxIterations} iterations, with code and the scholarly literature.`,
    subject(stored),
    plan && `<earlier-plan>\n${clipped(plan, PLAN_REPEATED)}\n</earlier-plan>`,
    feedback.length > 0 &&
      `The user asks:\n${feedback
        .slice(-10)
        .map(({ text }) => `- ${text}`)
        .join('\n')}`,
    'Use no tool: a test is confirmatory only if it was chosen before the data was seen. Answer with the plan alone, in under 400 words: ' +
      'the hypotheses, the test and threshold that would reject each, the confounders to check, and what would count as an answer.',
  );
}

function method({ folder, network }: Stored, settings: Settings): string {
  return `You are carrying out an investigation, in iterations. Nobody is there to answer questions. Your context will be cleared, and only what you record survives.

- State each hypothesis with \`hypothesis_add\`, and each test that you intend with \`test_plan\`, before any command reads the data. Other tests are labelled exploratory.
- Work with scripts that you save in ${JSON.stringify(folder)} and run in your shell, from the project's folder. Save results and figures there, under new names, and print every number that you will report. Set seeds.
- The data is read-only. ${network ? '' : 'Commands have no network. '}A command is killed, with exit code 137, after ${settings.investigationCommandSeconds} s or above ${settings.investigationCommandMegabytes} MB.
- Enter every statistical test with \`test_record\`, the negative ones too. All count towards the false discovery rate.
- Enter results with \`finding_record\`, and verdicts with \`hypothesis_update\`. A finding's numbers must be in the output of its runs, and its quotations in the library's text. A negative result is a finding.
- For literature, use \`literature_search\`, \`literature_import\` and \`literature_read\`. Never cite from memory.
- Say what you are doing with \`investigation_status\`. A tool's result may carry \`userFeedback\`: follow it.
- Take one step in an iteration, and end it with \`investigation_summarise\`.`;
}

/** `isFresh` is for a context that has had no iteration. */
export function iterationPrompt(
  stored: Stored,
  digest: string,
  settings: Settings,
  isFresh: boolean,
): string {
  const { iterations, maxIterations, plan, question } = stored;
  return paragraphs(
    ...(isFresh
      ? [method(stored, settings), subject(stored), `<plan>\n${clipped(plan ?? '', PLAN_REPEATED)}\n</plan>`]
      : [`<question>\n${question}\n</question>`]),
    knowledge(digest),
    (iterations.at(-1)?.turns.length ?? 0) > 0 &&
      'This iteration was interrupted. What it recorded is above, and its files are still there. Do not repeat that work.',
    `Carry out iteration ${iterations.length} of ${maxIterations}.`,
  );
}

export const PLAN_REMINDER = 'No tool can be used yet. Answer now with the plan alone.';

export const SUMMARY_REMINDER =
  'This iteration has no summary. Record any test or finding that is still unrecorded, then call `investigation_summarise`.';

export const REPORT_REMINDER = 'The report has not been saved. Call `investigation_report` now.';

export function reportPrompt(stored: Stored, digest: string, reason: StopReason): string {
  return paragraphs(
    `An investigation has stopped, because ${STOP_REASONS[reason]}.`,
    subject(stored),
    knowledge(digest),
    'Write its report with `investigation_report`, in plain text, and run nothing more. The findings, figures, tests and sources are added for you. ' +
      'Name findings by their labels, use only their numbers, judge by q-values, and claim no more than they show.',
  );
}

export function followUpBackground(stored: Stored, digest: string): string {
  const { id, folder, report, narrative } = stored;
  return paragraphs(
    `This conversation follows up the investigation ${id}. Its files are in ${JSON.stringify(folder)}${report ? `, and its report is ${JSON.stringify(report)}` : ''}.`,
    subject(stored),
    narrative && `<answer>\n${narrative.answer}\n</answer>`,
    knowledge(digest),
  );
}
