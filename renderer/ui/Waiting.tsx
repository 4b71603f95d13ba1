import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';
import styles from './Waiting.module.css';

export function Spinner(): ReactNode {
  return <LoaderCircle className={styles.spinner} />;
}

/** Holds its space from the start, and shows only once the wait is long enough to notice. */
export function Waiting({ stage, fill }: { stage?: string; fill?: boolean }): ReactNode {
  return (
    <output className={classes(styles.waiting, fill && styles.fill)}>
      <Spinner />
      {stage}
    </output>
  );
}
