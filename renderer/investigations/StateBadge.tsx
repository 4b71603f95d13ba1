import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { InvestigationState } from '../../shared/domain/investigation.ts';
import { Badge, type Tone } from '../ui/Status.tsx';

const TONES: Partial<Record<InvestigationState, Tone>> = {
  awaiting_feedback: 'warning',
  completed: 'good',
  failed: 'danger',
};

export function StateBadge({ state }: { state: InvestigationState }): ReactNode {
  const { t } = useTranslation();
  return <Badge tone={TONES[state]}>{t(`investigations.state.${state}`)}</Badge>;
}
