import 'golden-layout/dist/css/goldenlayout-base.css';
import './dock.css';
import { CircleAlert } from 'lucide-react';
import { memo, type ReactNode, Suspense, useEffect, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import type { Pane } from '../../shared/domain/layout.ts';
import type { PaneKind } from '../panes/pane-kind.ts';
import { paneKindOf } from '../panes/registry.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { ActivityDot } from '../ui/Status.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import { mountDock, setPaneTitle } from './commands.ts';
import { activeScreenOf, type Slot, useLayout } from './store.ts';

const LOST_PANE: Pane = { kind: '', state: {} };

export function DockView({ whenEmpty }: { whenEmpty: ReactNode }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const layer = useRef<HTMLDivElement>(null);
  const screenId = useLayout(({ layout }) => activeScreenOf(layout).id);
  const panes = useLayout(({ layout }) => activeScreenOf(layout).panes);
  const slots = Object.entries(useLayout((state) => state.slots));

  useLayoutEffect(
    () => (frame.current && layer.current ? mountDock(frame.current, layer.current) : undefined),
    [screenId],
  );

  return (
    <main className="dock">
      <div ref={frame} className="dock-frame" />
      <div ref={layer} className="dock-layer" />
      {slots.length === 0 && <div className="dock-empty">{whenEmpty}</div>}
      {slots.map(([paneId, slot]) => (
        <DockedPane key={paneId} paneId={paneId} pane={panes[paneId] ?? LOST_PANE} slot={slot} />
      ))}
    </main>
  );
}

const DockedPane = memo(function DockedPane({
  paneId,
  pane,
  slot,
}: {
  paneId: string;
  pane: Pane;
  slot: Slot;
}) {
  const kind = paneKindOf(pane);
  const icon = (
    <ErrorBoundary fallback={<CircleAlert />}>
      <TabIcon paneId={paneId} kind={kind} state={pane.state} />
    </ErrorBoundary>
  );
  const body = (
    <ErrorBoundary>
      <Suspense fallback={<Waiting fill />}>
        <kind.Body paneId={paneId} state={pane.state} />
      </Suspense>
    </ErrorBoundary>
  );
  return (
    <>
      {createPortal(icon, slot.tabIcon)}
      {slot.seen && createPortal(body, slot.body)}
    </>
  );
});

function TabIcon({
  paneId,
  kind,
  state,
}: {
  paneId: string;
  kind: PaneKind;
  state: Pane['state'];
}): ReactNode {
  const { title, icon: Icon, activity } = kind.useTab(state);
  useEffect(() => {
    if (title !== undefined) setPaneTitle(paneId, title);
  }, [paneId, title]);
  return (
    <>
      <Icon />
      <ActivityDot activity={activity} />
    </>
  );
}
