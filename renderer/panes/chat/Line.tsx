import { ChevronDown, ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { folderOf } from '../../files/file-target.ts';
import { useExpanded } from './chat-context.ts';
import styles from './Rows.module.css';

interface LineProps {
  icon: LucideIcon;
  verb?: string;
  target?: ReactNode;
  facts?: ReactNode;
}

export function Line({ icon: Icon, verb, target, facts }: LineProps): ReactNode {
  return (
    <span className={styles.line}>
      <Icon />
      {verb}
      <span className={styles.target}>{target}</span>
      <span className={styles.facts}>{facts}</span>
    </span>
  );
}

/** When room is short, the folders give way before the name does. */
export function PathLabel({ path }: { path: string }): ReactNode {
  const folder = folderOf(path);
  return (
    <span className={styles.path} title={path}>
      <span>{folder}</span>
      <span>{path.slice(folder.length)}</span>
    </span>
  );
}

/** A line that opens. `preview` shows while it is closed. */
export function Disclosure({
  id,
  preview,
  children,
  facts,
  ...line
}: LineProps & { id: string; preview?: ReactNode; children: ReactNode }): ReactNode {
  const [expanded, toggle] = useExpanded(id);
  const details = expanded ? children : preview;
  return (
    <div>
      <button type="button" className={styles.line} aria-expanded={expanded} onClick={toggle}>
        <Line
          {...line}
          facts={
            <>
              {facts}
              {expanded ? <ChevronDown /> : <ChevronRight />}
            </>
          }
        />
      </button>
      {details && <div className={styles.details}>{details}</div>}
    </div>
  );
}
