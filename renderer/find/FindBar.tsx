import { CaseSensitive, ChevronDown, ChevronUp, Search, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { showFailure } from '../commands/failure.ts';
import { IconButton } from '../ui/Button.tsx';
import { useFind } from './commands.ts';
import { drawnTextFinder } from './drawn-text.ts';
import styles from './FindBar.module.css';
import { type Finder, finderOf, type FindRequest, type FindResult } from './finders.ts';
import { MAX_MATCHES } from './matches.ts';

const MAX_TEXT_LENGTH = 1000;

export function FindBar({ paneId }: { paneId: string }): ReactNode {
  const opened = useFind((find) => (find.opened?.paneId === paneId ? find.opened : null));
  return opened && <OpenBar opened={opened} />;
}

function OpenBar({ opened }: { opened: { paneId: string } }): ReactNode {
  const { t } = useTranslation();
  const { paneId } = opened;
  const { text, matchCase } = useFind();
  const field = useRef<HTMLInputElement>(null);
  const [result, setResult] = useState<FindResult>();
  const [{ pane, opener, drawn }] = useState(() => {
    const element = document.getElementById(paneId) as HTMLElement;
    return {
      pane: element,
      opener: document.activeElement as HTMLElement | null,
      drawn: drawnTextFinder(element),
    };
  });
  // Asked each time, since a pane that is still loading has no finder yet.
  const finder = useCallback((): Finder => {
    const own = finderOf(paneId);
    return own && 'find' in own ? own : drawn;
  }, [paneId, drawn]);
  const find = useCallback(
    (direction: FindRequest['direction']) => {
      (async () => setResult(await finder().find({ text, matchCase, direction })))().catch(showFailure);
    },
    [finder, text, matchCase],
  );

  useEffect(() => find('here'), [find]);
  useEffect(
    () => () => {
      drawn.clear();
      finder().clear();
      // Its pane may have been closed.
      if (useFind.getState().opened?.paneId === paneId) useFind.setState({ opened: null });
    },
    [finder, drawn, paneId],
  );
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [opened]);

  function close(): void {
    useFind.setState({ opened: null });
    (opener && pane.contains(opener) ? opener : pane).focus({ preventScroll: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') close();
    else if (event.key === 'F3' || (event.key === 'Enter' && event.target === field.current)) {
      find(event.shiftKey ? 'previous' : 'next');
    } else return;
    event.preventDefault();
  }

  const count = result?.count ?? 0;
  const tally = t(count < MAX_MATCHES ? 'find.position' : 'find.positionOfMany', {
    number: (result?.index ?? 0) + 1,
    total: count,
  });
  return (
    <search className={styles.bar}>
      <Search />
      <input
        ref={field}
        aria-label={t('find.label')}
        placeholder={t('find.label')}
        spellCheck={false}
        maxLength={MAX_TEXT_LENGTH}
        value={text}
        onChange={({ target }) => useFind.setState({ text: target.value })}
        onKeyDown={onKeyDown}
      />
      <output>{text !== '' && result && (count > 0 ? tally : t('find.none'))}</output>
      <IconButton
        icon={CaseSensitive}
        label={t('find.matchCase')}
        aria-pressed={matchCase}
        onClick={() => useFind.setState({ matchCase: !matchCase })}
        onKeyDown={onKeyDown}
      />
      <IconButton
        icon={ChevronUp}
        label={t('find.previous')}
        onClick={() => find('previous')}
        onKeyDown={onKeyDown}
      />
      <IconButton
        icon={ChevronDown}
        label={t('find.next')}
        onClick={() => find('next')}
        onKeyDown={onKeyDown}
      />
      <IconButton icon={X} label={t('find.close')} onClick={close} onKeyDown={onKeyDown} />
    </search>
  );
}
