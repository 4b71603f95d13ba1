import { Ellipsis, Maximize2, Minimize2, X } from 'lucide-react';
import { type KeyboardEvent, memo, useEffect, useRef } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { Pane } from '../../shared/domain/layout.ts';
import { IconButton } from '../ui/Button.tsx';
import { ContextMenu, Menu } from '../ui/Menu.tsx';
import { ActivityDot } from '../ui/Status.tsx';
import { closePane, focusPane, goToPane, selectTab, toggleMaximised } from './commands.ts';
import type { StackFrame } from './dock.ts';
import { tabElementId, titleOf, useTabs } from './drawn.ts';
import { offerTab } from './pane-drag.ts';
import { PaneMenu } from './PaneMenu.tsx';
import { useLayout } from './store.ts';

const MIDDLE_BUTTON = 1;

interface HeaderProps {
  frame: StackFrame;
  panes: Record<string, Pane>;
  active: string | undefined;
  room: 'alone' | 'shared' | 'maximised';
}

export const StackHeader = memo(function StackHeader({ frame, panes, active, room }: HeaderProps) {
  const { t } = useTranslation();
  const actions = active && (
    <div className="stack-actions" data-pinned={room === 'maximised' || undefined}>
      {room !== 'alone' && (
        <IconButton
          icon={room === 'maximised' ? Minimize2 : Maximize2}
          label={t(room === 'maximised' ? 'commands.restore' : 'commands.maximise')}
          onClick={() => toggleMaximised(active)}
        />
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label={t('tabs.menu')} />} onOpen={() => focusPane(active)}>
        <PaneMenu />
      </Menu>
    </div>
  );
  return (
    <>
      {frame.tabs.map(({ paneId, element }) => {
        const pane = panes[paneId];
        const tab = pane && <Tab paneId={paneId} pane={pane} isActive={paneId === active} frame={frame} />;
        return createPortal(tab, element, paneId);
      })}
      {createPortal(actions, frame.header)}
    </>
  );
});

function stayAmongTabs(change: () => void): void {
  flushSync(change);
  document.getElementById(tabElementId(useLayout.getState().focusedPane ?? ''))?.focus();
}

function handleKey(event: KeyboardEvent, paneId: string, { tabs }: StackFrame): void {
  const index = tabs.findIndex((tab) => tab.paneId === paneId);
  const step = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  const next = step === undefined ? undefined : tabs.at(step)?.paneId;
  if (next) stayAmongTabs(() => selectTab(next));
  else if (event.key === 'Delete' || event.key === 'Backspace') stayAmongTabs(() => closePane(paneId));
  else if (event.key === 'Enter' || event.key === ' ') goToPane(paneId);
  else return;
  event.preventDefault();
}

interface TabProps {
  paneId: string;
  pane: Pane;
  isActive: boolean;
  frame: StackFrame;
}

const Tab = memo(function Tab({ paneId, pane, isActive, frame }: TabProps) {
  const { t } = useTranslation();
  const element = useRef<HTMLDivElement>(null);
  const tab = useTabs((tabs) => tabs[paneId]);
  const isFocused = useLayout(({ focusedPane }) => focusedPane === paneId);
  const title = titleOf(tab, pane);
  useEffect(() => {
    if (isActive) element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isActive, title]);

  return (
    <>
      <ContextMenu
        onOpen={() => selectTab(paneId)}
        trigger={
          <div
            ref={element}
            id={tabElementId(paneId)}
            className="tab"
            role="tab"
            title={tab?.dirty ? t('tabs.unsaved', { title }) : title}
            tabIndex={isActive ? 0 : -1}
            aria-selected={isActive}
            aria-controls={paneId}
            aria-keyshortcuts="Delete"
            data-focused={isFocused || undefined}
            data-dirty={tab?.dirty || undefined}
            draggable
            onDragStart={({ dataTransfer }) => offerTab(dataTransfer, paneId, pane)}
            onFocus={() => isActive && focusPane(paneId)}
            onClick={() => goToPane(paneId)}
            onDoubleClick={() => toggleMaximised(paneId)}
            onAuxClick={({ button }) => button === MIDDLE_BUTTON && closePane(paneId)}
            onKeyDown={(event) => handleKey(event, paneId, frame)}
          >
            <span className="tab-icon">
              {tab && <tab.icon />}
              <ActivityDot activity={tab?.activity} />
            </span>
            <span className="tab-title">{title}</span>
          </div>
        }
      >
        <PaneMenu />
      </ContextMenu>
      {/* The keyboard has Delete, and a list of tabs may hold nothing else. */}
      <button
        type="button"
        className="tab-close"
        title={t('layout.closePane')}
        tabIndex={-1}
        aria-hidden
        onClick={() => closePane(paneId)}
      >
        <X />
      </button>
    </>
  );
});
