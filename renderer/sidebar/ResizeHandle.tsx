import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { updateSidebar } from '../layout/store.ts';
import styles from './Sidebar.module.css';

const MIN_WIDTH = 180;
const MAX_WIDTH = 520;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -16, ArrowRight: 16 };

function resize(width: number): void {
  updateSidebar({ width: Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, width))) });
}

export function ResizeHandle({ width }: { width: number }): ReactNode {
  const { t } = useTranslation();
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- One with a value is a splitter.
    <hr
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The same.
      tabIndex={0}
      aria-orientation="vertical"
      aria-valuemin={MIN_WIDTH}
      aria-valuemax={MAX_WIDTH}
      aria-valuenow={width}
      className={styles.handle}
      aria-label={t('sidebar.resize')}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(event.clientX);
      }}
      onKeyDown={({ key }) => {
        const step = KEY_STEPS[key];
        if (step) resize(width + step);
      }}
    />
  );
}
