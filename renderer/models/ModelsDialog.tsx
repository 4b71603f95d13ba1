import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import type { ProblemReport } from '../../shared/problems/problem.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Waiting } from '../ui/Waiting.tsx';

const ModelSettings = lazy(() => import('./ModelSettings.tsx'));
const useShown = create(() => false);

export function showModelsDialog(): void {
  useShown.setState(true, true);
}

export function hideModelsDialog(): void {
  useShown.setState(false, true);
}

export function ModelsDialog(): ReactNode {
  const { t } = useTranslation();
  return (
    useShown() && (
      <Dialog title={t('settings.models')} onClose={hideModelsDialog}>
        <Suspense fallback={<Waiting />}>
          <ModelSettings />
        </Suspense>
      </Dialog>
    )
  );
}

/** The way to the model settings, for a problem that they can mend. */
export function ModelRemedy({ problem }: { problem: ProblemReport }): ReactNode {
  const { t } = useTranslation();
  return (
    /^(model|provider|endpoint)/.test(problem.code) && (
      <Button onClick={showModelsDialog}>{t('models.settings')}</Button>
    )
  );
}
