import { type RefObject, use, useEffect, useMemo, useRef, useState } from 'react';
import { highlight, rangesIn, scrollTo } from '../../find/drawn-text.ts';
import { type Finder, useFinder } from '../../find/finders.ts';
import { MAX_MATCHES, type Sought, stepFrom } from '../../find/matches.ts';
import { ChatContext, expand } from './chat-context.ts';
import { matchesIn, type RowMatch } from './row-text.ts';
import type { Row } from './rows.ts';

/** The list goes on adjusting its position while it measures the rows around a new one. */
const SETTLING_MS = 400;

interface SearchedList {
  element: RefObject<HTMLElement | null>;
  rows: Row[];
  /** Brings a row into the page, and stops following the end. */
  goToRow: (index: number, isDrawn: boolean) => void;
}

function rowElement(list: HTMLElement | null, rowKey: string): Element | null | undefined {
  return list?.querySelector(`[data-row="${CSS.escape(rowKey)}"]`);
}

export function useChatFinder(paneId: string, list: SearchedList): void {
  const { sessionId } = use(ChatContext);
  const [shown, setShown] = useState<RowMatch & { sought: Sought }>();
  const latest = useRef(list);
  useEffect(() => {
    latest.current = list;
  });

  const finder = useMemo((): Finder => {
    let index = 0;
    return {
      find(sought) {
        const { rows, element, goToRow } = latest.current;
        const matches = matchesIn(rows, sought).slice(-MAX_MATCHES);
        // A conversation is read from its end.
        index = stepFrom(sought.direction === 'here' ? -1 : index, sought.direction, matches.length);
        const match = matches[index];
        setShown(match && { ...match, sought });
        if (match) {
          expand(sessionId, match.folds);
          goToRow(
            rows.findIndex(({ key }) => key === match.rowKey),
            Boolean(rowElement(element.current, match.rowKey)),
          );
        }
        return { index, count: matches.length };
      },
      clear: () => setShown(undefined),
    };
  }, [sessionId]);
  useFinder(paneId, finder);

  // Rows come and go as the list scrolls, so their marks are made again.
  useEffect(() => {
    const element = latest.current.element.current;
    if (!shown || !element) return undefined;
    let settledAt = Infinity;
    let frame = 0;
    const mark = (): void => {
      const row = rowElement(element, shown.rowKey);
      const inRow = row ? rangesIn(row, shown.sought) : [];
      const range = inRow[shown.nth] ?? inRow.at(-1);
      highlight(rangesIn(element, shown.sought), range);
      if (!range || performance.now() > settledAt) return;
      settledAt = Math.min(settledAt, performance.now() + SETTLING_MS);
      scrollTo(range);
      markSoon();
    };
    const markSoon = (): void => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(mark);
    };
    const changes = new MutationObserver(markSoon);
    changes.observe(element, { childList: true, characterData: true, subtree: true });
    mark();
    return () => {
      changes.disconnect();
      cancelAnimationFrame(frame);
      highlight([]);
    };
  }, [shown]);
}
