import { z } from 'zod';
import { Id } from '../../../shared/domain/common.ts';
import { Narrative } from '../../../shared/domain/investigation.ts';
import { HypothesisStatus } from '../../../shared/domain/research.ts';
import { MAX_TITLE_LENGTH } from '../../../shared/domain/session.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { permittedFile } from '../../files/permitted.ts';
import { pathWithin } from '../../platform/paths.ts';
import type { Call, Stage } from '../../research/investigations/calls.ts';
import { Dossier } from '../../research/investigations/dossier.ts';
import { callingTurn, defineTool, PathInput, type Tool } from '../tool.ts';
import { fileText } from './file-inspect.ts';

type Entries = typeof import('../../research/investigations/entries.ts');

/** The others would wait for a person, escape a command's limits, or show the data with no run to say so. */
const ALSO_FOR_INVESTIGATORS =
  /^(literature|structure)_|^(run_trace|environment_list|memory_read|investigation_read)$/;

const Line = z.string().trim().min(1).max(MAX_TITLE_LENGTH);
const Text = z.string().trim().min(1).max(2000);
const Label = z.string().trim().min(1).max(80);
const Labels = z.array(Label).max(50).default([]);
const RunName = z
  .string()
  .min(1)
  .max(4096)
  .describe('A file that the command wrote, or `last` for the latest command');

function investigatorTool<Input extends z.ZodObject>(
  tool: Pick<Tool<Input>, 'name' | 'description' | 'input'> & { stage?: Stage },
  work: (entries: Entries, call: Call, input: z.infer<Input>) => object | Promise<object>,
): Tool {
  return defineTool({
    ...tool,
    readOnly: false,
    needsTurn: true,
    async run(context, input) {
      const { serveCall } = await import('../../research/investigations/calls.ts');
      const entries = await import('../../research/investigations/entries.ts');
      return serveCall(context, await callingTurn(context), tool.stage ?? 'running', (call) =>
        work(entries, call, input),
      );
    },
  });
}

const OWN_TOOLS = [
  investigatorTool(
    {
      name: 'hypothesis_add',
      description: 'State a hypothesis that evidence could reject.',
      input: z.object({ statement: Text }),
    },
    ({ addHypothesis }, call, input) => addHypothesis(call, input),
  ),
  investigatorTool(
    {
      name: 'hypothesis_update',
      description:
        'Change the status of a hypothesis. Supported and rejected need a test or a finding that names it.',
      input: z.object({
        hypothesis: Label.describe('Such as H1'),
        status: HypothesisStatus,
        reason: Text.optional(),
      }),
    },
    ({ updateHypothesis }, call, input) => updateHypothesis(call, input),
  ),
  investigatorTool(
    {
      name: 'test_plan',
      description:
        'Commit to one statistical test. It is confirmatory only if no command has read its data yet.',
      input: z.object({
        hypothesis: Label,
        test: Text.describe('Which test, on which variables and rows'),
        threshold: Line.describe('What would support the hypothesis'),
      }),
    },
    ({ planTest }, call, input) => planTest(call, input),
  ),
  investigatorTool(
    {
      name: 'test_record',
      description:
        "Enter a statistical test that was run, whatever its result. Its p-value must be in the run's output.",
      input: z.object({
        name: Line.describe('Which test, and of what'),
        pValue: z.number().min(0).max(1).describe('Uncorrected, with all the digits that were printed'),
        statistic: Line.optional().describe('Such as t(28) = 2.20'),
        run: RunName.default('last'),
        hypothesis: Label.optional(),
        plan: Label.optional().describe('Such as P1, if it is the test that was planned'),
      }),
    },
    ({ recordTest }, call, input) => recordTest(call, input),
  ),
  investigatorTool(
    {
      name: 'finding_record',
      description:
        "Record a result. It needs runs, tests or quotes. Every number must be in those runs' output or in a quotation, and every quotation in its source's stored text. The same title again corrects it.",
      input: z.object({
        title: Line,
        evidence: Text.describe('What was observed, with effect sizes and uncertainty. Plain text'),
        interpretation: Text,
        runs: z.array(RunName).max(20).default([]),
        tests: Labels.describe('Such as T1'),
        hypotheses: Labels,
        figures: z.array(PathInput).max(8).default([]),
        quotes: z
          .array(
            z.object({
              source: z.string().max(500).describe('A library key, DOI or PMID'),
              text: Text.min(20),
            }),
          )
          .max(10)
          .default([]),
      }),
    },
    ({ recordFinding }, call, input) => recordFinding(call, input),
  ),
  investigatorTool(
    {
      name: 'investigation_status',
      description:
        'Tell the user in a line what you are doing, and once give the investigation a short title.',
      input: z.object({ status: Line, title: Line.optional() }),
    },
    (_entries, { dossier, stored }, { status, title = stored.title }) => {
      dossier.update({ status, title });
      return { saved: true };
    },
  ),
  investigatorTool(
    {
      name: 'investigation_summarise',
      description:
        'End an iteration. The summary is all that you will know of it later, besides the records.',
      input: z.object({
        headline: Line.describe('What was learnt, in a sentence'),
        summary: z
          .string()
          .trim()
          .min(1)
          .max(1000)
          .describe('What was done, in which files, and what should come next'),
        answered: z
          .boolean()
          .default(false)
          .describe('The findings answer the question, so the investigation can stop'),
      }),
    },
    ({ saveSummary }, call, input) => saveSummary(call, input),
  ),
  investigatorTool(
    {
      name: 'investigation_report',
      description: 'Save the report, when you are asked for it.',
      input: Narrative,
      stage: 'writing_report',
    },
    ({ saveNarrative }, call, input) => saveNarrative(call, input),
  ),
];

/** A paper among the data can be read. A workbook's values, seen with no run, would let any later test pass as planned. */
const documentText = defineTool({
  ...fileText,
  async run(context, input) {
    const text = await fileText.run(context, input);
    const { path, file } = permittedFile(context.root, String(input.path));
    const { data = [] } = (await callingTurn(context)).turn.limits.restraints ?? {};
    const isWorkbook = 'format' in text && text.format === 'xlsx';
    if (isWorkbook && data.some((held) => pathWithin(held, file) !== undefined)) {
      throw new Problem('dataReadByCommand', { path });
    }
    return text;
  },
});

/** What an investigation's sessions get instead of the usual tools. No other chat pays for these. */
export function toolsOfInvestigators(usual: readonly Tool[]): Tool[] {
  return [...OWN_TOOLS, documentText, ...usual.filter(({ name }) => ALSO_FOR_INVESTIGATORS.test(name))];
}

export const investigationRead = defineTool({
  name: 'investigation_read',
  description: "List the project's investigations, or read the hypotheses, tests and findings of one.",
  input: z.object({
    investigation: Id.optional(),
    find: z.string().trim().max(200).default('').describe('Words, or a label such as F3'),
  }),
  readOnly: true,
  async run(context, { investigation, find }) {
    const { recall, recallAll } = await import('../../research/investigations/recall.ts');
    const investigationId = investigation ?? (await context.findCaller()).turn?.request.session.investigation;
    const { projectId } = context;
    return investigationId
      ? recall(new Dossier(context, { projectId, investigationId }), find)
      : recallAll(context, projectId);
  },
});
