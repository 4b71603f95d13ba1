import type { ResearchRecord } from '../../../../shared/domain/research.ts';
import { inWords } from '../../../../shared/domain/study-forms.ts';
import {
  type Artifact,
  type Audit,
  type AuditFinding,
  COVERAGE_CAVEAT,
  type RecordCard,
  type StudyStatus,
} from '../../../../shared/domain/study.ts';
import { capitalised, counted } from '../../../../shared/wording.ts';
import { type Block, heading, type Item, list, paragraph, section } from '../../outline.ts';
import { nameOfKind } from '../../records/links.ts';
import { code } from '../../wording.ts';
import { changesBetween, correctionsIn, nameOfMaker, reasonFor } from '../cards.ts';
import type { Holdings } from '../holdings.ts';

const CODE_FIELDS = new Set(['command', 'sha256', 'identity', 'location', 'run']);

export function opening({ title, question, profile, status }: StudyStatus, prefix = ''): Block[] {
  return [
    heading(1, prefix + title),
    paragraph(question),
    paragraph(`A ${profile} study. Status: ${status}.`),
  ];
}

export function coverageOf({ coverage }: StudyStatus): string {
  return `${coverage.ready} of ${counted(coverage.required, 'required stage')} ready. ${COVERAGE_CAVEAT}`;
}

export function stageRows({ stages }: StudyStatus): string[][] {
  return stages.map(({ name, required, state }) => {
    const unrequired = state === 'not-requested' ? '' : 'adaptive';
    return [name, state, required ? 'required' : unrequired];
  });
}

export function stageBlocks(status: StudyStatus): Block[] {
  const rows = [['Stage', 'State', 'Need'], ...stageRows(status)];
  return section('Stages', [{ type: 'table', rows }, paragraph(coverageOf(status))]);
}

export function nextBlocks({ next }: StudyStatus): Block[] {
  return section('Next actions', list(next.map(({ stage, action }) => `${capitalised(stage)}: ${action}`)));
}

export function tallyOf({ counts }: Audit): string {
  return `${counts.critical} critical, ${counts.major} major, ${counted(counts.note, 'note')}.`;
}

function findingItem({ severity, check, subject, evidence, remedy }: AuditFinding): Item {
  return [`${capitalised(severity)}: ${evidence}`, `Remedy: ${remedy}`, `${code(check)} on ${code(subject)}`];
}

export function auditBlocks(audit: Audit): Block[] {
  return [paragraph(tallyOf(audit)), ...list(audit.findings.map(findingItem))];
}

/** An id is followed by what it names, so that a claim can be read with its evidence. */
export function recordItem({ id, headline, status, fields, named, time, by }: RecordCard): Item {
  const shown = (name: string, line: string): string => {
    if (Object.hasOwn(named, line)) return `“${named[line]}” ${code(line)}`;
    return CODE_FIELDS.has(name) ? code(line) : line;
  };
  const details = Object.entries(fields)
    .filter(([name, text]) => text !== headline && text !== 'unknown' && name !== 'status')
    .map(([name, text]) => {
      const lines = text.split('\n').filter((line) => line.trim());
      return `${capitalised(inWords(name))}: ${lines.map((line) => shown(name, line)).join('; ')}`;
    });
  return [
    status ? `${capitalised(status)}: ${headline}` : headline,
    ...details,
    `${code(id)}, by ${by} at ${time}`,
  ];
}

export function artifactItem(artifact: Artifact): Item {
  const { path, type, state, bytes, sha256, command, run, inputs, environment, reproduction } = artifact;
  const made = [
    `Made by ${code(command ?? '')} (${code(run ?? '')})`,
    `From ${inputs.map(code).join(', ') || 'no file of the project'}`,
    ...(environment ? [`On ${environment}`] : []),
    `Reproduction: ${reproduction ?? 'not tried'}`,
  ];
  return [
    `${code(path)}: ${type}, ${state}`,
    `${counted(bytes, 'byte')}, SHA-256 ${code(sha256)}`,
    ...(run ? made : ['No recorded run made it']),
  ];
}

/** Whatever was said and then taken back, such as a result that first stood as failed. */
export function correctionItems(holdings: Holdings, records: ResearchRecord[]): Item[] {
  return records.flatMap((record) =>
    correctionsIn(holdings.historyOf(record)).map(([earlier, later]): Item => [
      `The ${nameOfKind(record.kind)} ${code(record.id)}, by ${nameOfMaker(later.by)} at ${later.time}`,
      ...changesBetween(earlier, later).map(
        ({ field, before, after }) =>
          `${capitalised(inWords(field))}: was ${before ? `“${before}”` : 'empty'}, and became ${after ? `“${after}”` : 'empty'}`,
      ),
      `Reason: ${reasonFor(earlier, later) ?? 'none was given'}`,
    ]),
  );
}
