import { existsSync, globSync } from 'node:fs';
import path from 'node:path';
import type { ResearchKind, ResearchRecord } from '../../../shared/domain/research.ts';
import { REQUIRED_STAGES, type Stage, STAGES } from '../../../shared/domain/study-profiles.ts';
import type { ProseFile, StageStanding, StudyStatus } from '../../../shared/domain/study.ts';
import { code, codes } from '../wording.ts';
import { hasText, prosePath } from './prose.ts';
import { DRAFT_ENDING, PACKETS, type StudySurvey, type Survey } from './survey.ts';

const NEXT_ACTIONS = 3;

/** One thing that a stage needs. */
interface Need {
  isMet: boolean;
  /** It is not met, but there is something towards it. */
  isBegun?: boolean;
  action: string;
}

function written({ prose }: Survey, file: ProseFile, name: string, heading: RegExp): Need {
  return { isMet: hasText(prose[file], heading), action: `Write “${name}” in ${code(prosePath(file))}.` };
}

function recorded({ holdings }: Survey, action: string, ...kinds: ResearchKind[]): Need {
  return { isMet: holdings.all(...kinds).length > 0, action };
}

const NEEDS: Record<Stage, (survey: Survey) => Need[]> = {
  framing: (survey) => [
    written(survey, 'QUESTION', 'Scope', /scope/i),
    written(survey, 'PLAN', 'Success criteria', /success/i),
  ],
  governance: (survey) => [
    written(survey, 'GOVERNANCE', 'Data class and licences', /data[\s_-]*class/i),
    written(survey, 'GOVERNANCE', 'Actions needing approval', /^(?!.*ethic).*approval/i),
  ],
  evidence: (survey) => [
    recorded(survey, 'Record a source.', 'source'),
    recorded(survey, 'Record a search.', 'search'),
    recorded(survey, 'Record a claim.', 'claim'),
  ],
  data: (survey) => [recorded(survey, 'Record a dataset.', 'sourceDataset', 'derivedDataset')],
  protocol: (survey) => [
    recorded(survey, 'Record an experiment plan, before any run reads its data.', 'experimentPlan'),
  ],
  compute({ compute }) {
    const open = compute.filter(({ results }) => results.length === 0).map(({ plan }) => plan.id);
    const isBegun = compute.length > 0;
    const action = isBegun ? `Record the result of ${codes(open)}.` : 'Record a compute plan.';
    return [{ isMet: isBegun && open.length === 0, isBegun, action }];
  },
  artifacts: ({ artifacts }) => [
    {
      isMet: artifacts.some((each) => each.state !== 'withdrawn' && !each.path.startsWith(`${PACKETS}/`)),
      action: 'Record a result whose run wrote a file, or record a file as an artifact.',
    },
  ],
  review: ({ isAudited, prose }) => [
    { isMet: isAudited, action: 'Run the audit.' },
    { isMet: prose.REVIEW.length > 0, action: `Write the review in ${code(prosePath('REVIEW'))}.` },
  ],
  iteration({ loops }) {
    const loop = loops.at(-1);
    const action = loop ? `Take the loop to its end. ${loop.next}` : 'Run a loop until it succeeds or stops.';
    return [{ isMet: loop !== undefined && loop.state !== 'running', isBegun: loop !== undefined, action }];
  },
  evaluation({ holdings }) {
    const cwd = path.join(holdings.project.root, 'evaluations');
    const isMet = globSync('**/scores.json', { cwd }).length > 0;
    return [{ isMet, isBegun: existsSync(cwd), action: 'Grade an evaluation, with `benchtop eval`.' }];
  },
  handoff: ({ packets }) => [
    {
      isMet: packets.some((packet) => !packet.endsWith(DRAFT_ENDING)),
      isBegun: packets.length > 0,
      action: 'Mend what the audit finds, and hand off.',
    },
  ],
};

export function isRequired({ profile, notRequested }: ResearchRecord<'study'>, stage: Stage): boolean {
  return REQUIRED_STAGES[profile].includes(stage) && !notRequested.includes(stage);
}

function standingOf(survey: StudySurvey, name: Stage): StageStanding {
  const stage = { name, required: isRequired(survey.study, name), action: null };
  if (survey.study.notRequested.includes(name)) return { ...stage, state: 'not-requested' };
  const needs = NEEDS[name](survey);
  const actions = needs.filter(({ isMet }) => !isMet).map(({ action }) => action);
  if (actions.length === 0) return { ...stage, state: 'ready' };
  const state = needs.some(({ isMet, isBegun }) => isMet || isBegun) ? 'in-progress' : 'not-started';
  return { ...stage, state, action: actions.join(' ') };
}

export function statusOf(survey: StudySurvey): StudyStatus {
  const { id, title, question, profile, notRequested, status } = survey.study;
  const stages = STAGES.map((name) => standingOf(survey, name));
  const required = stages.filter((stage) => stage.required);
  return {
    id,
    title,
    question,
    profile,
    notRequested,
    status,
    stages,
    coverage: { ready: required.filter(({ state }) => state === 'ready').length, required: required.length },
    next: required
      .flatMap(({ name, action }) => (action ? { stage: name, action } : []))
      .slice(0, NEXT_ACTIONS),
  };
}

/** What stands between the study and its hand-off. */
export function gapsOf({ stages }: StudyStatus): Stage[] {
  return stages.flatMap(({ name, required, state }) =>
    required && state !== 'ready' && name !== 'handoff' ? name : [],
  );
}
