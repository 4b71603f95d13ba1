import {
  Ban,
  Check,
  CircleX,
  ClockAlert,
  Equal,
  EqualApproximately,
  EqualNot,
  LoaderCircle,
  type LucideIcon,
  Pencil,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Verdict } from '../../shared/domain/reproduction.ts';
import type { RunSummary } from '../../shared/domain/run-list.ts';
import { Badge, type Tone } from '../ui/Status.tsx';

export type Standing = 'current' | 'stale' | 'modified' | 'deleted';
type State = Standing | Verdict | RunSummary['status'];

/** Every state has an icon and a word, so that none rests on colour. */
const LOOKS: Record<State, [Tone, LucideIcon]> = {
  current: ['good', Check],
  stale: ['warning', ClockAlert],
  modified: ['warning', Pencil],
  deleted: ['neutral', Trash2],
  identical: ['good', Equal],
  equivalent: ['good', EqualApproximately],
  different: ['warning', EqualNot],
  failed: ['danger', CircleX],
  ok: ['good', Check],
  interrupted: ['warning', Ban],
  running: ['neutral', LoaderCircle],
};

export function StateBadge({ state }: { state: State }): ReactNode {
  const { t } = useTranslation();
  const [tone, Icon] = LOOKS[state];
  return (
    <Badge tone={tone}>
      <Icon />
      {t(`state.${state}`)}
    </Badge>
  );
}
