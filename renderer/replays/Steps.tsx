import type { ReactNode } from 'react';
import type { PlannedStep, StepProgress } from '../../shared/domain/replay.ts';
import styles from './Steps.module.css';

export function Steps({ children }: { children: ReactNode }): ReactNode {
  return <ol className={styles.steps}>{children}</ol>;
}

interface StepProps {
  step: PlannedStep & Partial<StepProgress>;
  /** Its number, or an icon for its state. */
  marker: ReactNode;
  children: ReactNode;
}

/** The command is never cut short, since a person agrees to it. */
export function Step({ step, marker, children }: StepProps): ReactNode {
  return (
    <li className={styles.step} data-state={step.state}>
      <span className={styles.marker}>{marker}</span>
      <div className={styles.body}>
        <pre>{step.command}</pre>
        {children}
      </div>
    </li>
  );
}
