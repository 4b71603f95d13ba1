import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Arrange.module.css';
import { classes } from './classes.ts';

interface Children {
  children?: ReactNode;
}

export function Stack({ children }: Children): ReactNode {
  return <div className={styles.stack}>{children}</div>;
}

export function Section({ title, children }: Children & { title: string }): ReactNode {
  return (
    <section className={classes(styles.stack, styles.section)}>
      <h3 className={styles.heading}>{title}</h3>
      {children}
    </section>
  );
}

export function Hint({ children }: Children): ReactNode {
  return <p className={styles.hint}>{children}</p>;
}

/** A narrow column in the middle of a pane or of the window. */
export function Centered({ children }: Children): ReactNode {
  return (
    <div className={styles.centered}>
      <Stack>{children}</Stack>
    </div>
  );
}

export function EmptyState({
  icon: Icon,
  title,
  children,
}: Children & { icon: LucideIcon; title: string }): ReactNode {
  return (
    <div className={styles.centered}>
      <div className={classes(styles.stack, styles.empty)}>
        <Icon />
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}

/** A pane's worth of sections, which scrolls. */
export function Page({ wide, children }: Children & { wide?: boolean }): ReactNode {
  return (
    <div className={styles.page}>
      <div className={classes(styles.stack, styles.sheet, wide && styles.wide)}>{children}</div>
    </div>
  );
}

export function PageHeader({ title, children }: Children & { title: string }): ReactNode {
  return (
    <div className={styles.pageHeader}>
      <h2>{title}</h2>
      {children}
    </div>
  );
}
