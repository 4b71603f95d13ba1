import { CircleAlert } from 'lucide-react';
import { memo, type ReactNode, Suspense, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useShallow } from 'zustand/react/shallow';
import { EMPTY_KIND, type Pane } from '../../shared/domain/layout.ts';
import { FindBar } from '../find/FindBar.tsx';
import type { PaneKind, PaneTab } from '../panes/pane-kind.ts';
import { paneKindOf } from '../panes/registry.ts';
import { isTouch } from '../ui/device.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import { focusPane } from './commands.ts';
import { forgetPane, tabElementId, useBoxes, useTabs } from './drawn.ts';
import { emptyPane } from './EmptyPane.tsx';
import { useLayout, usePanesInSight } from './store.ts';

interface Props {
  paneId: string;
  pane: Pane;
}

function kindOf(pane: Pane): PaneKind {
  return pane.kind === EMPTY_KIND ? emptyPane : paneKindOf(pane);
}

/**
 * All panes of all Screens, as one flat list whose order never changes. So no element is ever moved in the page, and
 * scroll positions, selections and frames survive every change of the layout.
 */
export const PaneLayer = memo(function PaneLayer() {
  const screens = useLayout(({ layout }) => layout.screens);
  const inSight = usePanesInSight();
  const placed = useBoxes(useShallow((boxes) => Object.keys(boxes)));
  const panes = new Map(screens.flatMap((screen) => Object.entries(screen.panes)));
  return (
    <div className="dock-layer">
      {[...panes].map(([paneId, pane]) => (
        <Presence key={paneId} paneId={paneId} pane={pane} />
      ))}
      {placed.map((paneId) => {
        const pane = panes.get(paneId);
        return (
          pane && <PaneBox key={paneId} paneId={paneId} pane={pane} isInSight={inSight.includes(paneId)} />
        );
      })}
    </div>
  );
});

/** Keeps a pane's tab live for as long as it is in the layout, drawn or not. */
const Presence = memo(function Presence({ paneId, pane }: Props) {
  useEffect(() => () => forgetPane(paneId), [paneId]);
  return (
    <ErrorBoundary fallback={<TabReport paneId={paneId} title={undefined} icon={CircleAlert} />}>
      <LiveTab paneId={paneId} pane={pane} />
    </ErrorBoundary>
  );
});

function LiveTab({ paneId, pane }: Props): ReactNode {
  // Titles are translated outside components, and must follow the language too.
  useTranslation();
  return <TabReport paneId={paneId} {...kindOf(pane).useTab(pane.state)} />;
}

function TabReport({ paneId, title, icon, activity, dirty }: PaneTab & { paneId: string }): ReactNode {
  useLayoutEffect(() => {
    useTabs.setState((tabs) => ({
      [paneId]: { title: title ?? tabs[paneId]?.title, icon, activity, dirty },
    }));
  }, [paneId, title, icon, activity, dirty]);
  return null;
}

const PaneBox = memo(function PaneBox({ paneId, pane, isInSight }: Props & { isInSight: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  const lastFocused = useRef<HTMLElement>(null);
  const box = useBoxes((boxes) => boxes[paneId]);
  const summons = useLayout((state) => (state.summons?.paneId === paneId ? state.summons : null));
  // A pane behind another is not drawn until it first comes forward.
  const [isSeen, setSeen] = useState(isInSight);
  if (isInSight && !isSeen) setSeen(true);

  // This runs after the pane's own effects, which may have found a better place for the keyboard.
  useEffect(() => {
    const isPlaced = (): boolean => element.current?.contains(document.activeElement) ?? true;
    if (!summons || isPlaced()) return;
    if (!isTouch()) lastFocused.current?.focus({ preventScroll: true });
    if (!isPlaced()) element.current?.focus();
  }, [summons]);

  // A click in a frame sends the page no event but the window's blur.
  useEffect(() => {
    const onBlur = (): void => {
      const { activeElement } = document;
      if (activeElement instanceof HTMLIFrameElement && element.current?.contains(activeElement)) {
        focusPane(paneId);
      }
    };
    addEventListener('blur', onBlur);
    return () => removeEventListener('blur', onBlur);
  }, [paneId]);

  return (
    <div
      ref={element}
      id={paneId}
      className="pane"
      style={{ ...box }}
      role="tabpanel"
      tabIndex={isInSight ? -1 : undefined}
      aria-hidden={!isInSight}
      aria-labelledby={tabElementId(paneId)}
      data-behind={isInSight ? undefined : ''}
      onPointerDownCapture={() => isInSight && focusPane(paneId)}
      onFocusCapture={({ target }) => {
        lastFocused.current = target;
        if (isInSight) focusPane(paneId);
      }}
    >
      <FindBar paneId={paneId} />
      {isSeen && <PaneBody paneId={paneId} pane={pane} />}
    </div>
  );
});

const PaneBody = memo(function PaneBody({ paneId, pane }: Props) {
  const { Body } = kindOf(pane);
  return (
    <ErrorBoundary>
      <Suspense fallback={<Waiting fill />}>
        <Body paneId={paneId} state={pane.state} />
      </Suspense>
    </ErrorBoundary>
  );
});
