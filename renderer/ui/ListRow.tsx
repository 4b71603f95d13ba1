import type { ReactNode } from 'react';
import styles from './ListRow.module.css';

interface ListRowProps {
  title: ReactNode;
  badge?: ReactNode;
  /** A line each. */
  details: string[];
  chosen: boolean;
  onChoose: () => void;
}

/** One entry of a list whose chosen entry is shown in full beside it. */
export function ListRow({ title, badge, details, chosen, onChoose }: ListRowProps): ReactNode {
  return (
    <button type="button" className={styles.row} aria-current={chosen} onClick={onChoose}>
      <span className={styles.title}>{title}</span>
      {badge}
      {details.map((detail, index) => (
        <span key={index} className={styles.detail}>
          {detail}
        </span>
      ))}
    </button>
  );
}
