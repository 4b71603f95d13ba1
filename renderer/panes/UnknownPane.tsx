import { Puzzle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { closePane } from '../layout/commands.ts';
import { EmptyState, Hint } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import type { PaneKind, PaneProps } from './pane-kind.ts';

function UnknownPane({ paneId }: PaneProps): ReactNode {
  const { t } = useTranslation();
  return (
    <EmptyState icon={Puzzle} title={t('layout.unknownPane')}>
      <Hint>{t('layout.unknownPaneHint')}</Hint>
      <Button onClick={() => closePane(paneId)}>{t('layout.closePane')}</Button>
    </EmptyState>
  );
}

export const unknownPane: PaneKind = {
  accepts: () => true,
  useTab: () => ({ title: undefined, icon: Puzzle }),
  Body: UnknownPane,
};
