import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LinkButton } from './Button.tsx';
import styles from './Facts.module.css';

const FIRST_ITEMS = 6;
const MORE_ITEMS = 500;

interface Children {
  children: ReactNode;
}

/** Labels beside their values, or above them where there is little room. */
export function Facts({ children }: Children): ReactNode {
  return (
    <div className={styles.frame}>
      <dl className={styles.facts}>{children}</dl>
    </div>
  );
}

export function Fact({ label, children }: Children & { label: string }): ReactNode {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

/** Things on one line, which wraps. */
export function Inline({ children }: Children): ReactNode {
  return <div className={styles.inline}>{children}</div>;
}

export function Quiet({ children, title }: Children & { title?: string }): ReactNode {
  return (
    <span className={styles.quiet} title={title}>
      {children}
    </span>
  );
}

interface ShortListProps<Item> {
  items: readonly Item[];
  first?: number;
  children: (item: Item) => ReactNode;
}

/** Shows the first few of a list that may have thousands, and more on request. */
export function ShortList<Item>({ items, first = FIRST_ITEMS, children }: ShortListProps<Item>): ReactNode {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(first);
  // One more item takes no more room than the offer to show it.
  const shown = items.length > limit + 1 ? items.slice(0, limit) : items;
  return (
    <ul className={styles.list}>
      {shown.map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {shown.length < items.length && (
        <li>
          <LinkButton onClick={() => setLimit(limit + MORE_ITEMS)}>
            {t('common.andMore', { count: items.length - shown.length })}
          </LinkButton>
        </li>
      )}
    </ul>
  );
}

/** Its content is drawn, and so fetched, only while it is open. */
export function Disclosure({
  label,
  startsOpen = false,
  children,
}: Children & { label: string; startsOpen?: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details
      className={styles.disclosure}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{label}</summary>
      {open && children}
    </details>
  );
}
