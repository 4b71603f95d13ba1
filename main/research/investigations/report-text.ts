import { posix } from 'node:path';
import {
  type Finding,
  formatProbability,
  type GradedTest,
  type InvestigationView,
} from '../../../shared/domain/investigation.ts';
import type { ResearchRecord } from '../../../shared/domain/research.ts';
import { localDate } from '../../sessions/session-folder.ts';
import { plain as plainMarkdown } from '../plain.ts';
import { STOP_REASONS } from './prompts.ts';
import { Q_VALUES_FILE } from './q-values.ts';

const CAVEAT =
  'Each finding was checked against recorded outputs and stored texts as it was entered. That shows where its numbers and quotations came from, and not that the analysis is right.';

export interface Material {
  view: InvestigationView;
  /** By run. */
  commands: Map<string, string>;
  /** Where each figure's recorded version lies, by its hash. */
  figures: Map<string, string>;
  /** Relative to the report. Undefined if there is none to cite from. */
  bibliography: string | undefined;
}

/** The report is compiled, where an `@` would cite. */
function plain(text: string): string {
  return plainMarkdown(text).replaceAll('@', '@\u2060');
}

function prose(text: string): string {
  return text
    .split(/\n\s*\n/)
    .map(plain)
    .join('\n\n');
}

function code(text: string): string {
  return `\`${text.replaceAll('`', "'").replaceAll(/\s+/g, ' ')}\``;
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

function table(heads: string[], rows: string[][]): string {
  const lines = [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length > 0 ? lines.join('\n') : '';
}

function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function section(title: string, ...parts: (string | false | undefined)[]): string {
  const body = blocks(...parts);
  return body && `${title}\n\n${body}`;
}

function describeTest({ label, name, statistic, pValue, qValue, standing }: GradedTest): string {
  const values = [
    statistic && plain(statistic),
    `p = ${formatProbability(pValue)}`,
    `q = ${formatProbability(qValue)}`,
  ];
  return `${label}, ${standing}: ${plain(name)}; ${values.filter(Boolean).join(', ')}`;
}

function cite({ bibliography }: Material, source: ResearchRecord<'source'> | undefined): string {
  if (!source) return '';
  const mark = bibliography && source.libraryKey ? `[@${source.libraryKey}]` : `(${plain(source.title)})`;
  return source.correctionStatus === 'retracted' ? `${mark} **Retracted.**` : mark;
}

function describeFinding(material: Material, finding: Finding): string {
  const { view, commands, figures } = material;
  const pictures = finding.figures.flatMap(({ sha256 }) => figures.get(sha256) ?? []);
  const link = (file: string): string =>
    posix.relative(view.folder, file).replaceAll(/[<>\\]/g, String.raw`\$&`);
  return section(
    `### ${finding.label}. ${plain(finding.title)}`,
    prose(finding.evidence),
    list(view.tests.filter(({ id }) => finding.tests.includes(id)).map(describeTest)),
    ...finding.quotes.map(
      ({ source, text }) =>
        `> “${plain(text)}” ${cite(
          material,
          view.sources.find(({ id }) => id === source),
        )}`,
    ),
    ...pictures.map((file) => `![${plain(finding.title)}](<${link(file)}>)`),
    prose(finding.interpretation),
    finding.runs.length > 0 &&
      `Made by ${finding.runs.map((run) => `${code(commands.get(run) ?? '')} (${code(run)})`).join(', ')}.`,
  );
}

function evidenceBase(material: Material): string {
  const { data, hypotheses, tests, sources } = material.view;
  const confirmatory = tests.filter(({ standing }) => standing === 'confirmatory').length;
  return blocks(
    data.length > 0 && `The data: ${data.map(code).join(', ')}.`,
    table(
      ['Hypothesis', 'Statement', 'Status'],
      hypotheses.map(({ label, statement, status }) => [label, plain(statement), status]),
    ),
    tests.length === 0
      ? 'No statistical test was entered.'
      : `Tests entered: ${tests.length}, of which confirmatory: ${confirmatory}. A test is confirmatory if the ledger has its plan before the first run that read its data. The q-values are Benjamini–Hochberg’s, across all of them (${code(Q_VALUES_FILE)}).`,
    table(
      ['Test', 'Of what', 'Standing', 'p', 'q'],
      tests.map(({ label, name, standing, pValue, qValue }) => [
        label,
        plain(name),
        standing,
        ...[pValue, qValue].map(formatProbability),
      ]),
    ),
    list(
      tests.flatMap(({ label, planned }) =>
        planned
          ? `${label} was planned as ${code(planned.test)}, with the threshold ${code(planned.threshold)}.`
          : [],
      ),
    ),
    list(
      sources.map(
        (source) =>
          `${plain(source.title)} ${cite(material, source)}, ${source.accessStatus === 'full' ? 'in full' : 'by its abstract'}`,
      ),
    ),
  );
}

/** The agent's narrative around what was recorded. `unresolved` comes last, so that adding to it moves no line. */
export function reportText(material: Material, unresolved: string[]): string {
  const { view, bibliography } = material;
  const { title, question, narrative, findings, stopReason, agent, model } = view;
  const settings = { title: plain(title), date: localDate(new Date()), bibliography };
  const front = Object.entries(settings).flatMap(([name, value]) =>
    value ? `${name}: ${JSON.stringify(value)}` : [],
  );
  const text = blocks(
    ['---', ...front, '---'].join('\n'),
    section('## Question', prose(question)),
    section(
      '## Answer',
      narrative ? prose(narrative.answer) : 'The agent wrote no answer. What it recorded follows.',
    ),
    section(
      '## Key findings',
      ...findings.map((finding) => describeFinding(material, finding)),
      findings.length === 0 && 'None was recorded.',
    ),
    section('## Interpretation', narrative ? prose(narrative.interpretation) : undefined),
    section('## Evidence base', evidenceBase(material)),
    section(
      '## Limitations',
      list(narrative?.limitations.map(plain) ?? []),
      view.feedback.some(({ afterIteration, isHeard }) => isHeard && afterIteration > 0) &&
        'A person steered the agent after its work had begun. The timeline has that feedback.',
      `The agent was ${code([agent, model].filter(Boolean).join(', '))}. The investigation stopped because ${STOP_REASONS[stopReason ?? 'asked']}. ${CAVEAT}`,
    ),
    section('## Follow-up experiments', list(narrative?.followUps.map(plain) ?? [])),
    section(
      '## Unresolved',
      list(unresolved.map(plain)) || 'Nothing was left open, and the reviewer found no fault.',
    ),
    bibliography && '## References',
  );
  return `${text}\n`;
}
