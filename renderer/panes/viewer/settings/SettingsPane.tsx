import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { updatePaneState } from '../../../layout/store.ts';
import ModelSettings from '../../../models/ModelSettings.tsx';
import { Stack } from '../../../ui/Arrange.tsx';
import { Button, ButtonRow } from '../../../ui/Button.tsx';
import type { PaneProps } from '../../pane-kind.ts';
import styles from '../Viewer.module.css';
import { GeneralSettings } from './GeneralSettings.tsx';

export default function SettingsPane({ paneId, state }: PaneProps<{ section?: string }>): ReactNode {
  const { t } = useTranslation();
  const shown = state.section === 'general' ? 'general' : 'models';
  return (
    <div className={styles.fill}>
      <div className={styles.document}>
        <Stack>
          <ButtonRow>
            {(['models', 'general'] as const).map((section) => (
              <Button
                key={section}
                variant="quiet"
                aria-pressed={section === shown}
                onClick={() => updatePaneState(paneId, { section })}
              >
                {t(`settings.${section}`)}
              </Button>
            ))}
          </ButtonRow>
          {shown === 'models' ? <ModelSettings /> : <GeneralSettings />}
        </Stack>
      </div>
    </div>
  );
}
