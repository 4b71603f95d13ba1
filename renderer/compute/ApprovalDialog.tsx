import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type JobPlan, restrictedIn } from '../../shared/domain/job.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { CheckField } from '../ui/Field.tsx';
import { formatNames } from '../ui/format.ts';
import { PlanFacts } from './PlanFacts.tsx';

interface ApprovalDialogProps {
  plan: JobPlan;
  start: (restricted: string[]) => Promise<unknown>;
  onClose: () => void;
}

export function ApprovalDialog({ plan, start, onClose }: ApprovalDialogProps): ReactNode {
  const { t } = useTranslation();
  const [mayLeave, setMayLeave] = useState(false);
  const restricted = restrictedIn(plan);
  return (
    <ActionDialog
      title={t('compute.plan.title', { machine: plan.machine })}
      confirm={t('compute.plan.approve')}
      disabled={restricted.length > 0 && !mayLeave}
      action={() => start(restricted)}
      onClose={onClose}
    >
      <PlanFacts plan={plan} />
      {restricted.length > 0 && (
        <CheckField
          label={t('compute.plan.mayLeave', { machine: plan.machine })}
          hint={formatNames(restricted)}
          checked={mayLeave}
          onChange={({ target }) => setMayLeave(target.checked)}
        />
      )}
    </ActionDialog>
  );
}
