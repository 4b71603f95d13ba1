import { ArrowDown } from 'lucide-react';
import {
  type MouseEvent,
  type ReactNode,
  type UIEvent,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { useTranslation } from 'react-i18next';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { Button } from '../../ui/Button.tsx';
import styles from './Chat.module.css';
import type { Row } from './rows.ts';
import { RowView } from './RowView.tsx';
import { useChatFinder } from './use-chat-finder.ts';
import type { Outgoing } from './use-sender.ts';

const BOTTOM_SLACK = 24;
const ROWS_KEPT_OUT_OF_SIGHT = 4;

interface TimelineProps {
  paneId: string;
  rows: Row[];
  /** The turn to go to and highlight. A new object goes there again. */
  summons: { anchor?: string } | null;
  /** Changes when the person sends a message, which returns them to the end. */
  sentId: string | undefined;
  onRetry: (message: Outgoing) => void;
}

export function Timeline({ paneId, rows, summons, sentId, onRetry }: TimelineProps): ReactNode {
  const { t } = useTranslation();
  const list = useRef<VirtuosoHandle>(null);
  const element = useRef<HTMLDivElement>(null);
  const anchorIndex = summons?.anchor ? rows.findIndex(({ key }) => key === summons.anchor) : -1;
  const [start] = useState(anchorIndex < 0 ? ({ index: 'LAST', align: 'end' } as const) : anchorIndex);
  const view = useRef({ following: anchorIndex < 0, top: 0, height: 0 });
  const [isAway, setIsAway] = useState(false);

  const keepAtEnd = (): void => {
    if (view.current.following) list.current?.scrollTo({ top: Number.MAX_SAFE_INTEGER });
  };
  const follow = (): void => {
    view.current.following = true;
    keepAtEnd();
  };
  const onScroll = ({
    currentTarget: { scrollTop, scrollHeight, clientHeight },
  }: UIEvent<HTMLElement>): void => {
    const { top, height } = view.current;
    const gap = scrollHeight - scrollTop - clientHeight;
    // The list also moves when its rows are measured, but then its height changes too.
    if (scrollTop < top && scrollHeight === height && gap > 1) view.current.following = false;
    else if (scrollTop > top && gap < BOTTOM_SLACK) view.current.following = true;
    Object.assign(view.current, { top: scrollTop, height: scrollHeight });
    setIsAway(!view.current.following && gap > BOTTOM_SLACK);
  };
  // Or what a line opens would push that line out of sight.
  const holdWhileOpening = ({ target }: MouseEvent): void => {
    const isOpening = (target as Element).closest('[aria-expanded=false]') !== null;
    if (isOpening && rows.at(-1)?.turn.outcome) view.current.following = false;
  };
  const goToAnchor = useEffectEvent(() => {
    if (anchorIndex < 0) return;
    view.current.following = false;
    list.current?.scrollToIndex(anchorIndex);
  });
  useChatFinder(paneId, {
    element,
    rows,
    goToRow(index, isDrawn) {
      view.current.following = false;
      if (!isDrawn) list.current?.scrollToIndex({ index, align: 'center' });
    },
  });
  const onSent = useEffectEvent(follow);
  useEffect(() => (summons ? goToAnchor() : undefined), [summons]);
  useEffect(() => (sentId ? onSent() : undefined), [sentId]);

  return (
    <div ref={element} className={styles.timeline}>
      <Virtuoso
        ref={list}
        role="log"
        aria-live="off"
        aria-label={t('chat.conversation')}
        data={rows}
        initialTopMostItemIndex={start}
        increaseViewportBy={400}
        // Scrolling past a row that has grown but is not yet measured would drop it, and the list would jump to its top.
        skipAnimationFrameInResizeObserver
        minOverscanItemCount={ROWS_KEPT_OUT_OF_SIGHT}
        atBottomThreshold={BOTTOM_SLACK}
        computeItemKey={(_index, row) => row.key}
        itemContent={(index, row) => (
          <RowView
            row={row}
            highlighted={index === anchorIndex}
            onRetry={index === rows.length - 1 ? onRetry : undefined}
          />
        )}
        totalListHeightChanged={() => requestAnimationFrame(keepAtEnd)}
        atBottomStateChange={(reached) => {
          setIsAway(!reached && !view.current.following);
          requestAnimationFrame(keepAtEnd);
        }}
        onScroll={onScroll}
        onClickCapture={holdWhileOpening}
        onWheel={({ deltaY }) => {
          if (deltaY < 0 && view.current.top > 0) view.current.following = false;
        }}
      />
      {isAway && (
        <Button className={styles.jump} icon={ArrowDown} onClick={follow}>
          {t('chat.jump')}
        </Button>
      )}
    </div>
  );
}
