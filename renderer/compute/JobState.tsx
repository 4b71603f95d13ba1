import i18next from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type Arm, isUnderWay, type JobState as State, type JobSummary } from '../../shared/domain/job.ts';
import { Badge, type Tone } from '../ui/Status.tsx';

const TONES: Partial<Record<State, Tone>> = { completed: 'good', cancelled: 'neutral', unknown: 'warning' };

/** While its machine is out of reach, a job's state is only what was last seen. */
export function JobState({
  state,
  cancelling,
  problem,
}: Pick<JobSummary, 'state'> & Partial<JobSummary>): ReactNode {
  const { t } = useTranslation();
  const label = t(cancelling ? 'compute.cancelling' : `compute.state.${state}`);
  if (problem) return <Badge tone="warning">{t('compute.lastSeen', { state: label })}</Badge>;
  return <Badge tone={isUnderWay({ state }) ? 'neutral' : (TONES[state] ?? 'danger')}>{label}</Badge>;
}

/** Empty for a job of one arm. */
export function describeArmStates({ armStates }: JobSummary): string {
  const counts = Object.entries(armStates) as [State, number][];
  if (counts.reduce((sum, [, count]) => sum + count, 0) === 1) return '';
  return counts
    .map(([state, count]) =>
      i18next.t('common.counted', { label: i18next.t(`compute.state.${state}`), count }),
    )
    .join(', ');
}

/** In the scheduler's own words. */
export function describeCause({
  schedulerState,
  exitCode,
  reason,
}: Pick<Arm, 'schedulerState' | 'exitCode' | 'reason'>): string {
  return [schedulerState, exitCode && i18next.t('common.exit', { code: exitCode }), reason]
    .filter(Boolean)
    .join(' · ');
}
