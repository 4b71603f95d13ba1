import { LayoutTemplate, Plus, Search, X } from 'lucide-react';
import { type DragEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH, type Screen } from '../../shared/domain/layout.ts';
import { moveScreen, renameScreen } from '../../shared/layout/screens.ts';
import { AppMenu } from '../commands/AppMenu.tsx';
import { CommandItems } from '../commands/CommandItems.tsx';
import { jumpTo } from '../commands/palette.ts';
import { runCommand } from '../commands/run.ts';
import { ShortcutHint } from '../commands/ShortcutHint.tsx';
import { SessionNotices } from '../sessions/SessionNotices.tsx';
import { IconButton } from '../ui/Button.tsx';
import { ContextMenu, Menu } from '../ui/Menu.tsx';
import { ActivityDot } from '../ui/Status.tsx';
import { destinationOn, openScreen, showScreen, summonFocused } from './commands.ts';
import { mostUrgent, useTabs } from './drawn.ts';
import { carriesPane, dropPane } from './pane-drag.ts';
import { READY_MADE_COMMANDS } from './ready-made.ts';
import { newScreen, removeScreen, SCREEN_MENU, useRenaming } from './screen-commands.ts';
import styles from './ScreenBar.module.css';
import { activeScreenOf, changeLayout, useLayout } from './store.ts';

const SCREEN_DRAG_TYPE = 'application/x-benchtop-screen';
/** A pane held over a Screen's name for this long brings that Screen forward. */
const SPRING_MS = 600;

type DropHandlers = Record<
  'onDragEnter' | 'onDragOver' | 'onDragLeave' | 'onDrop',
  (event: DragEvent) => void
>;

/** `over` says what is being held over the element. */
function useDrop(
  onDrop: (transfer: DataTransfer) => void,
  takesScreens: boolean,
): [over: 'pane' | 'screen' | undefined, DropHandlers] {
  const [over, setOver] = useState<'pane' | 'screen'>();
  const accept = (event: DragEvent): void => {
    const isPane = carriesPane(event.dataTransfer);
    if (!isPane && !(takesScreens && event.dataTransfer.types.includes(SCREEN_DRAG_TYPE))) return;
    event.preventDefault();
    setOver(isPane ? 'pane' : 'screen');
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setOver(undefined);
    onDrop(event.dataTransfer);
  };
  return [
    over,
    { onDragEnter: accept, onDragOver: accept, onDragLeave: () => setOver(undefined), onDrop: drop },
  ];
}

export function ScreenBar(): ReactNode {
  const { t } = useTranslation();
  const screens = useLayout(({ layout }) => layout.screens);
  const shownId = useLayout(({ layout }) => activeScreenOf(layout).id);
  const renamed = useRenaming(({ screenId }) => screenId);
  const [overNew, dropOnNew] = useDrop(
    (transfer) => dropPane(transfer, (pane) => destinationOn(openScreen(), pane)),
    false,
  );
  return (
    <header className={styles.bar}>
      <ul className={styles.screens} aria-label={t('screens.label')}>
        {screens.map((screen, index) => (
          <li key={screen.id} className={styles.screen}>
            {screen.id === renamed ? (
              <NameField screen={screen} />
            ) : (
              <ScreenButton screen={screen} index={index} isShown={screen.id === shownId} />
            )}
          </li>
        ))}
      </ul>
      <IconButton
        icon={Plus}
        label={t('screens.new')}
        data-over={overNew}
        onClick={() => runCommand(newScreen)}
        {...dropOnNew}
      />
      <Menu trigger={<IconButton icon={LayoutTemplate} label={t('screens.readyMade')} />}>
        <CommandItems commands={READY_MADE_COMMANDS} />
      </Menu>
      <SessionNotices />
      <button type="button" className={styles.jump} title={jumpTo.title()} onClick={() => runCommand(jumpTo)}>
        <Search />
        <span>{jumpTo.title()}</span>
        <ShortcutHint command={jumpTo} />
      </button>
      <AppMenu />
    </header>
  );
}

function ScreenButton({
  screen,
  index,
  isShown,
}: {
  screen: Screen;
  index: number;
  isShown: boolean;
}): ReactNode {
  const { t } = useTranslation();
  const { id, name, panes } = screen;
  const element = useRef<HTMLButtonElement>(null);
  const activity = useTabs((tabs) => mostUrgent(Object.keys(panes).map((paneId) => tabs[paneId])));
  const [over, dropHandlers] = useDrop((transfer) => {
    const dragged = transfer.getData(SCREEN_DRAG_TYPE);
    if (dragged) changeLayout((layout) => moveScreen(layout, dragged, index));
    else dropPane(transfer, (pane) => destinationOn(id, pane));
  }, true);

  useEffect(() => {
    if (over !== 'pane' || isShown) return undefined;
    const timer = setTimeout(() => showScreen(id), SPRING_MS);
    return () => clearTimeout(timer);
  }, [over, isShown, id]);
  useEffect(() => {
    if (isShown) element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isShown]);

  return (
    <>
      <ContextMenu
        onOpen={() => isShown || showScreen(id)}
        trigger={
          <button
            ref={element}
            type="button"
            className={styles.name}
            title={name}
            aria-current={isShown}
            data-over={over}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer.setData(SCREEN_DRAG_TYPE, id)}
            onClick={() => showScreen(id)}
            onDoubleClick={() => useRenaming.setState({ screenId: id })}
            onKeyDown={({ key }) => key === 'F2' && useRenaming.setState({ screenId: id })}
            {...dropHandlers}
          >
            {!isShown && <ActivityDot activity={activity} />}
            <span>{name}</span>
          </button>
        }
      >
        <CommandItems commands={SCREEN_MENU} />
      </ContextMenu>
      <button
        type="button"
        className={styles.close}
        aria-label={t('screens.closeNamed', { name })}
        onClick={() => removeScreen(id)}
      >
        <X />
      </button>
    </>
  );
}

export function NameField({ screen: { id, name } }: { screen: Screen }): ReactNode {
  const { t } = useTranslation();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  return (
    <input
      ref={field}
      className={styles.field}
      aria-label={t('screens.name')}
      defaultValue={name}
      maxLength={MAX_NAME_LENGTH}
      onBlur={({ target: { value } }) => {
        useRenaming.setState({ screenId: null });
        if (value !== name) changeLayout((layout) => renameScreen(layout, id, value));
      }}
      onKeyDown={(event) => {
        if (event.key === 'Escape') event.currentTarget.value = name;
        else if (event.key !== 'Enter') return;
        event.preventDefault();
        event.currentTarget.blur();
        summonFocused();
      }}
    />
  );
}
