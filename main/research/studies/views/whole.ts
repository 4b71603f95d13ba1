import type { ResearchKind } from '../../../../shared/domain/research.ts';
import type { Verification } from '../../../../shared/domain/storage.ts';
import { type Audit, PROSE_FILES, type StudyStatus } from '../../../../shared/domain/study.ts';
import { VERSION } from '../../../../shared/version.ts';
import { counted } from '../../../../shared/wording.ts';
import { loopBlocks } from '../../loops/text.ts';
import { type Block, heading, list, paragraph, section } from '../../outline.ts';
import { code, codes } from '../../wording.ts';
import { environmentsOf } from '../artifacts.ts';
import { cardOf } from '../cards.ts';
import { prosePath } from '../prose.ts';
import { gapsOf } from '../stages.ts';
import type { StudySurvey } from '../survey.ts';
import { experimentItem } from './experiments.ts';
import {
  artifactItem,
  auditBlocks,
  correctionItems,
  nextBlocks,
  opening,
  recordItem,
  stageBlocks,
  tallyOf,
} from './parts.ts';

/** A study at one moment, with all that was worked out from it. */
export interface Appraisal {
  survey: StudySurvey;
  status: StudyStatus;
  audit: Audit;
  chains: Verification;
  time: string;
}

const STANDING_LIMITS = [
  'The audit shows that the records agree with one another and with the files. It cannot show that a method is sound, or that a source says what a claim makes of it.',
  "A claim's status and a result's verdict are the word of whoever recorded them. Hashes, commands, exit codes and the order of events were observed.",
  "Work and looks at the data outside recorded runs are not here. Between machines, the ledger's order is as good as their clocks.",
  'Files are named by their hashes, and are not included. `benchtop export` makes an archive that holds them.',
];

export function isBlocked({ status, audit }: Pick<Appraisal, 'status' | 'audit'>): boolean {
  return !audit.ok || gapsOf(status).length > 0;
}

function limitsOf({ survey: { holdings, experiments, artifacts }, status }: Appraisal): string[] {
  const used = artifacts.filter(({ state }) => state !== 'withdrawn');
  const results = experiments.flatMap((experiment) => experiment.results);
  const counts: [string, unknown[], unknown[]][] = [];
  const share = <Item>(what: string, all: Item[], isSo: (item: Item) => boolean): void => {
    counts.push([what, all.filter(isSo), all]);
  };
  share(
    'Claims that are conflicted, unsupported or only hypotheses',
    holdings.all('claim'),
    (claim) => !['observed', 'derived'].includes(claim.status),
  );
  share(
    'Sources whose full text is not known to have been at hand',
    holdings.all('source'),
    ({ accessStatus }) => accessStatus !== 'full',
  );
  share(
    'Sources that were not checked for retraction',
    holdings.all('source'),
    ({ correctionStatus }) => correctionStatus === 'unknown',
  );
  share(
    'Plans that are open or were not preregistered',
    experiments,
    ({ registration }) => registration !== 'preregistered',
  );
  share('Plans with deviations', experiments, ({ deviations }) => deviations.length > 0);
  share('Results that failed, broke down, were inconclusive or went unreported', results, (result) =>
    ['failed', 'error', 'inconclusive', 'unreported'].includes(result.status),
  );
  share('Artifacts that no recorded run made', used, ({ run }) => run === null);
  share('Artifacts that were never reproduced', used, ({ reproduction }) => reproduction === null);
  return [
    ...(status.notRequested.length > 0
      ? [`Stages that were left out: ${status.notRequested.join(', ')}.`]
      : []),
    ...counts
      .filter(([, some]) => some.length > 0)
      .map(([what, some, all]) => `${what}: ${some.length} of ${all.length}.`),
    ...STANDING_LIMITS,
  ];
}

function verdictOf(appraisal: Appraisal): string {
  const gaps = gapsOf(appraisal.status);
  const unready = gaps.length > 0 ? ` Required stages that are not ready: ${gaps.join(', ')}.` : '';
  const verdict = isBlocked(appraisal) ? 'DRAFT, and not ready to hand off.' : 'Nothing blocks a hand-off.';
  return `${verdict} The audit found ${tallyOf(appraisal.audit)}${unready}`;
}

/** Everything, for the packet and the portal. Nothing is left out for having failed. */
export function wholeStudy(appraisal: Appraisal): Block[] {
  const { survey, status, audit, chains, time } = appraisal;
  const { holdings, prose, experiments, artifacts, loops } = survey;
  const records = (title: string, ...kinds: ResearchKind[]): Block[] =>
    section(title, list(holdings.all(...kinds).map((record) => recordItem(cardOf(holdings, record)))));
  return [
    ...opening(status),
    paragraph(`As it stood at ${time}. ${verdictOf(appraisal)}`),
    ...stageBlocks(status),
    ...nextBlocks(status),
    ...records('Claims', 'claim'),
    ...section('Limits', list(limitsOf(appraisal))),
    ...section('Audit', auditBlocks(audit)),
    ...PROSE_FILES.flatMap((name) =>
      section(
        prosePath(name),
        prose[name].flatMap(({ headings, text }): Block[] => [
          ...headings.slice(-1).map((title) => heading(3, title)),
          { type: 'quote', text },
        ]),
      ),
    ),
    ...records('Hypotheses', 'hypothesis'),
    ...section('Experiments', list(experiments.map(experimentItem))),
    ...records('Plans and results in full', 'experimentPlan', 'experimentResult'),
    ...records('Findings and tests', 'finding', 'test'),
    ...records('Sources', 'source'),
    ...records('Searches', 'search'),
    ...records('Paper cards', 'paperCard'),
    ...records('Datasets', 'sourceDataset', 'derivedDataset'),
    ...records('Compute and approvals', 'computePlan', 'approval', 'computeResult'),
    ...section('Artifacts', list(artifacts.map(artifactItem))),
    ...section(
      'Environments',
      list(
        environmentsOf(holdings, artifacts).map(({ summary, host, branch, packages, runs }) => [
          summary,
          `Host: ${host ?? 'unknown'}${branch ? `. Branch: ${branch}` : ''}`,
          `Packages that were loaded: ${packages.join(', ') || 'none seen'}`,
          `Runs: ${codes(runs)}`,
        ]),
      ),
    ),
    ...section(
      'Loops',
      loops.flatMap((loop) => loopBlocks(loop)),
    ),
    ...records('Forks', 'fork'),
    ...section('Corrections', list(correctionItems(holdings, holdings.current()))),
    ...section('Ledger', [
      paragraph(
        `Benchtop ${VERSION} read ${counted(chains.records, 'line')}. Each hash below covers a machine's file up to its last line. Cite it elsewhere, and a later rewriting will show.`,
      ),
      ...list(Object.entries(chains.heads).map(([machine, head]) => `${code(machine)}: ${code(head)}`)),
    ]),
  ];
}
