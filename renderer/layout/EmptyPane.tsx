import { t } from 'i18next';
import { FileText, type LucideIcon, MessageSquare, SquareDashed, SquareTerminal } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { EMPTY_KIND } from '../../shared/domain/layout.ts';
import { commandWithId } from '../commands/registry.ts';
import { runCommand } from '../commands/run.ts';
import { ShortcutHint } from '../commands/ShortcutHint.tsx';
import { definePane, type PaneProps } from '../panes/pane-kind.ts';
import { Centered, Hint } from '../ui/Arrange.tsx';
import styles from './EmptyPane.module.css';
import { AWAITED } from './ready-made.ts';
import { useLayout } from './store.ts';

interface State {
  /** What a ready-made layout keeps this place for. */
  awaits?: string;
}

function awaitedBy({ awaits }: State): (typeof AWAITED)[number] | 'anything' {
  return AWAITED.find((known) => known === awaits) ?? 'anything';
}

export function Offer({
  commandId,
  icon,
  label,
}: {
  commandId: string;
  icon?: LucideIcon;
  label?: string;
}): ReactNode {
  const command = commandWithId(commandId);
  const Icon = icon ?? command.icon;
  return (
    <button type="button" className={styles.offer} onClick={() => runCommand(command)}>
      {Icon && <Icon />}
      <span>{label ?? command.title()}</span>
      <ShortcutHint command={command} />
    </button>
  );
}

export function Offers({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.offers}>{children}</div>;
}

function EmptyPane({ paneId, state }: PaneProps<State>): ReactNode {
  useTranslation();
  const element = useRef<HTMLDivElement>(null);
  const summons = useLayout((layout) => (layout.summons?.paneId === paneId ? layout.summons : null));
  useEffect(() => (summons ? element.current?.querySelector('button')?.focus() : undefined), [summons]);
  return (
    <Centered>
      <div ref={element} className={styles.offers}>
        <Hint>{t(`emptyPane.${awaitedBy(state)}.hint`)}</Hint>
        <Offer commandId="chat.new" icon={MessageSquare} label={t('tabs.chat')} />
        <Offer commandId="terminal.new" icon={SquareTerminal} label={t('tabs.terminal')} />
        <Offer commandId="go.file" icon={FileText} />
      </div>
    </Centered>
  );
}

export const emptyPane = definePane<State>({
  accepts: ({ kind }) => kind === EMPTY_KIND,
  useTab: (state) => ({ title: t(`emptyPane.${awaitedBy(state)}.title`), icon: SquareDashed }),
  Body: EmptyPane,
});
