import { RefreshCw, Repeat2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { openReplay } from '../panes/open.ts';
import { Button } from '../ui/Button.tsx';
import { Spinner } from '../ui/Waiting.tsx';
import { PlanDialog } from './PlanDialog.tsx';
import { useLatestReplay, type Wish } from './replays.ts';

const ICONS = { rebuild: RefreshCw, reproduce: Repeat2 };

interface ReplayButtonProps extends Wish {
  label?: string;
  variant?: 'plain' | 'primary' | 'quiet';
}

/** Opens the plan or, while one is under way, its progress. */
export function ReplayButton({ label, variant, ...wish }: ReplayButtonProps): ReactNode {
  const { t } = useTranslation();
  const { projectId, kind, paths } = wish;
  const [planning, setPlanning] = useState<Wish>();
  const latest = useLatestReplay(projectId, kind, kind === 'reproduce' ? paths[0] : undefined).data;
  const running = latest?.state === 'running';
  return (
    <>
      <Button
        variant={variant}
        icon={running ? undefined : ICONS[kind]}
        onClick={() => (running ? openReplay(projectId, wish) : setPlanning(wish))}
      >
        {running && <Spinner />}
        {running ? t(`replay.doing.${kind}`) : (label ?? t(`replay.action.${kind}`))}
      </Button>
      {planning && <PlanDialog wish={planning} onClose={() => setPlanning(undefined)} />}
    </>
  );
}
