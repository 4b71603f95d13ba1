import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { siblingsOf, stepOf, type TreeNode } from './tree-keys.ts';
import styles from './VirtualTree.module.css';

const INDENT = 14;
const TYPING_PAUSE_MS = 700;

interface VirtualTreeProps<Row> {
  ref?: Ref<HTMLElement>;
  label: string;
  rows: Row[];
  /** The key of the row that the keyboard is on. */
  chosen: string | undefined;
  onChoose: (key: string) => void;
  /** A click or Enter, or an arrow that opens or closes the row. */
  onActivate: (row: Row) => void;
  /** Returns whether it took the key. */
  onKey?: (event: KeyboardEvent, row: Row, element: HTMLElement | null) => boolean;
  /** Typing the start of this goes to the row. */
  textOf: (row: Row) => string;
  propsOf?: (row: Row) => ComponentProps<'div'>;
  children: (row: Row) => ReactNode;
}

/** An ARIA tree of any length. The focus stays on the tree itself, since a row may be scrolled out of the page. */
export function VirtualTree<Row extends TreeNode>({
  ref,
  label,
  rows,
  chosen,
  onChoose,
  onActivate,
  onKey,
  textOf,
  propsOf,
  children,
}: VirtualTreeProps<Row>): ReactNode {
  const id = useId();
  const list = useRef<VirtuosoHandle>(null);
  const typed = useRef({ text: '', at: 0 });
  const places = useMemo(() => siblingsOf(rows), [rows]);
  const index = useMemo(() => rows.findIndex(({ key }) => key === chosen), [rows, chosen]);
  const [drawn, setDrawn] = useState({ startIndex: 0, endIndex: -1 });
  const lastIndex = useRef(0);
  const isListed = index >= 0;

  useImperativeHandle(ref, () => document.getElementById(id) as HTMLElement, [id]);
  const scrollToChosen = useEffectEvent(() => list.current?.scrollIntoView({ index }));
  useEffect(() => {
    // A frame later, when the list has taken in rows that came with the choice.
    const frame = requestAnimationFrame(() => isListed && scrollToChosen());
    return () => cancelAnimationFrame(frame);
  }, [chosen, isListed]);
  useEffect(() => {
    if (index >= 0) lastIndex.current = index;
  }, [index]);

  function indexTyped({ key, timeStamp }: KeyboardEvent): number | undefined {
    if (key.length !== 1) return undefined;
    const text =
      (timeStamp - typed.current.at < TYPING_PAUSE_MS ? typed.current.text : '') + key.toLowerCase();
    typed.current = { text, at: timeStamp };
    const matches = (row: Row): boolean => textOf(row).toLowerCase().startsWith(text);
    const from = index + Number(text.length === 1);
    const next = rows.findIndex((row, position) => position >= from && matches(row));
    return next < 0 ? rows.findIndex(matches) : next;
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const row = rows[index];
    if (row && onKey?.(event, row, document.getElementById(`${id}${index}`))) return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // After a deletion the keyboard goes on from where the row was.
    const step =
      event.key === 'Enter' || event.key === ' '
        ? 'toggle'
        : (stepOf(event.key, rows, isListed ? index : lastIndex.current - 1) ?? indexTyped(event));
    if (step === undefined) return;
    event.preventDefault();
    const next = step === 'toggle' ? undefined : rows[step];
    if (next) onChoose(next.key);
    else if (row && step === 'toggle') onActivate(row);
  }

  return (
    <Virtuoso
      ref={list}
      id={id}
      className={styles.tree}
      role="tree"
      aria-label={label}
      aria-activedescendant={
        index >= drawn.startIndex && index <= drawn.endIndex ? `${id}${index}` : undefined
      }
      onKeyDown={handleKey}
      onFocus={({ target }) =>
        chosen === undefined && rows[0] && target.matches(':focus-visible') && onChoose(rows[0].key)
      }
      data={rows}
      rangeChanged={setDrawn}
      increaseViewportBy={200}
      computeItemKey={(_position, row) => row.key}
      itemContent={(position, row) => (
        // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The tree has the keys.
        <div
          role="treeitem"
          id={`${id}${position}`}
          className={styles.row}
          style={{ paddingLeft: 8 + row.depth * INDENT }}
          aria-level={row.depth + 1}
          aria-posinset={places[position]?.position}
          aria-setsize={places[position]?.siblings.count}
          aria-expanded={row.open}
          aria-selected={position === index}
          onClick={() => {
            onChoose(row.key);
            onActivate(row);
          }}
          {...propsOf?.(row)}
        >
          {children(row)}
        </div>
      )}
    />
  );
}
