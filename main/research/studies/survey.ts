import { globSync } from 'node:fs';
import path from 'node:path';
import type { Loop } from '../../../shared/domain/loop.ts';
import type { ResearchRecord } from '../../../shared/domain/research.ts';
import { type Artifact, type Experiment, studyFile } from '../../../shared/domain/study.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { LOOP_KINDS, loopsOf } from '../loops/state.ts';
import { artifactsOf } from './artifacts.ts';
import { type Compute, computeOf } from './compute.ts';
import { experimentsOf } from './experiments.ts';
import { Holdings } from './holdings.ts';
import { type Prose, readProse } from './prose.ts';
import { RunsByCommand } from './runs-by-command.ts';

export const PACKETS = studyFile('packets');
export const AUDIT_FILE = 'AUDIT.md';
export const DRAFT_ENDING = '-draft.md';

/** All that the stages, the audit and the views are worked out from: the records, and the files as they are now. */
export interface Survey {
  study: ResearchRecord<'study'> | undefined;
  holdings: Holdings;
  prose: Prose;
  experiments: Experiment[];
  compute: Compute[];
  artifacts: Artifact[];
  loops: Loop[];
  isAudited: boolean;
  /** The newest first. */
  packets: string[];
}

export interface StudySurvey extends Survey {
  study: ResearchRecord<'study'>;
}

export async function surveyProject(records: ProjectRecords): Promise<Survey> {
  const holdings = new Holdings(records);
  const firstPlan = holdings.revisions.find(
    ({ kind }) => kind === 'experimentPlan' || kind === 'computePlan',
  );
  const byCommand = new RunsByCommand(records.index, firstPlan?.time);
  const loopKinds = new Set<string>(LOOP_KINDS);
  return {
    study: holdings.all('study')[0],
    holdings,
    prose: readProse(records.root),
    experiments: experimentsOf(holdings, byCommand),
    compute: computeOf(holdings, byCommand),
    artifacts: await artifactsOf(holdings),
    loops: loopsOf(
      holdings.revisions.filter((record): record is ResearchRecord<(typeof LOOP_KINDS)[number]> =>
        loopKinds.has(record.kind),
      ),
    ),
    isAudited: records.files.stat(studyFile(AUDIT_FILE)) !== undefined,
    packets: globSync('packet-*.md', { cwd: path.join(records.root, PACKETS) })
      .map((name) => `${PACKETS}/${name}`)
      .sort()
      .reverse(),
  };
}

export async function surveyStudy(records: ProjectRecords): Promise<StudySurvey> {
  const { study, ...survey } = await surveyProject(records);
  if (!study) throw new Problem('studyMissing');
  return { ...survey, study };
}
