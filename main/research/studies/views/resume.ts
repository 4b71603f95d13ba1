import { PROSE_FILES } from '../../../../shared/domain/study.ts';
import { counted } from '../../../../shared/wording.ts';
import { standingOf } from '../../loops/standing.ts';
import { type Block, list, paragraph, section } from '../../outline.ts';
import { code, shortened } from '../../wording.ts';
import { prosePath } from '../prose.ts';
import { coverageOf, nextBlocks, opening, tallyOf } from './parts.ts';
import type { Appraisal } from './whole.ts';

const MAX_ITEMS = 10;
const MAX_LENGTH = 400;

function brief(title: string, lines: string[]): Block[] {
  const rest = lines.length > MAX_ITEMS ? [`And ${lines.length - MAX_ITEMS} more.`] : [];
  return section(
    title,
    list([...lines.slice(0, MAX_ITEMS).map((line) => shortened(line, MAX_LENGTH)), ...rest]),
  );
}

/** The least that a new conversation or computer needs. Its size does not grow with the study's. */
export function resumeBlocks({ survey, status, audit, time }: Omit<Appraisal, 'chains'>): Block[] {
  const { holdings, prose, experiments, compute, artifacts, loops } = survey;
  const loop = loops.at(-1);
  return [
    ...opening(status, 'Resume: '),
    paragraph(`As it stood at ${time}: ${coverageOf(status)} The audit finds ${tallyOf(audit)}`),
    ...brief(
      'Framing',
      [...prose.QUESTION, ...prose.PLAN].map(({ headings, text }) => `${headings.at(-1) ?? 'Note'}: ${text}`),
    ),
    ...brief(
      'Governance',
      prose.GOVERNANCE.map(({ headings, text }) => `${headings.at(-1) ?? 'Note'}: ${text}`),
    ),
    ...nextBlocks(status),
    ...brief(
      'What blocks a hand-off',
      audit.findings
        .filter(({ severity }) => severity !== 'note')
        .map(({ evidence, remedy }) => `${evidence} ${remedy}`),
    ),
    ...brief(
      'Latest claims',
      holdings
        .all('claim')
        .reverse()
        .map(({ id, status: its, text }) => `${code(id)} ${its}: ${text}`),
    ),
    ...brief(
      'Latest plans',
      experiments
        .toReversed()
        .map(
          ({ id, registration, deviations, results, objective }) =>
            `${code(id)} ${[registration, counted(deviations.length, 'deviation'), ...results.map((result) => result.status)].join(', ')}: ${objective}`,
        ),
    ),
    ...brief(
      'Compute with no result',
      compute
        .filter(({ results }) => results.length === 0)
        .map(({ plan, approval }) => `${code(plan.id)} approval ${approval}: ${plan.headline}`),
    ),
    ...brief(
      'Artifacts',
      artifacts.map(({ path, state }) => `${code(path)} ${state}`),
    ),
    ...brief('Loop', loop ? [loop.objective, standingOf(loop), loop.next] : []),
    ...brief('To go on', [
      `Read ${PROSE_FILES.map((name) => code(prosePath(name))).join(', ')}.`,
      'On another computer, bring the whole folder with `.benchtop/`, or an archive from `benchtop export`, and run `benchtop verify` and `benchtop study doctor`.',
      'Run `benchtop study status`, since the records may be newer than this file.',
    ]),
  ];
}
