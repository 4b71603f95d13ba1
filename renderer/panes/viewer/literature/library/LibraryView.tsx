import { useMutation } from '@tanstack/react-query';
import { Library } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { BIBLIOGRAPHY_FILE, type Screening } from '../../../../../shared/domain/library.ts';
import { queries } from '../../../../host/queries.ts';
import { useRights } from '../../../../host/rights.ts';
import { EmptyState, Hint } from '../../../../ui/Arrange.tsx';
import { Button, ButtonRow, LinkButton } from '../../../../ui/Button.tsx';
import { classes } from '../../../../ui/classes.ts';
import { ErrorNote, Note } from '../../../../ui/Note.tsx';
import { Pending } from '../../../../ui/Pending.tsx';
import split from '../../../../ui/Split.module.css';
import { openFile } from '../../../open.ts';
import { checkAgain, importFile } from '../jobs.ts';
import type { ViewProps } from '../literature-pane.ts';
import shared from '../Literature.module.css';
import type { Follow } from '../Work.tsx';
import { AddMenu } from './Adding.tsx';
import { EntryDetail } from './EntryDetail.tsx';
import { EntryList } from './EntryList.tsx';
import styles from './Library.module.css';
import { LibraryBar, type Words } from './LibraryBar.tsx';
import { Passages } from './Passages.tsx';
import { keysOf, useEntries } from './use-entries.ts';

export function LibraryView({
  projectId,
  filter = {},
  chosen,
  update,
  onFollow,
}: ViewProps & { onFollow: Follow }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const [words, setWords] = useState<Words>({ text: '', inText: false });
  const selection = { ...filter, projectId, text: words.inText ? '' : words.text };
  const entries = useEntries(selection);
  const screening = useMutation(queries.library.screen.mutationOptions());
  const checking = useMutation({ mutationFn: keysOf, onSuccess: (keys) => checkAgain(projectId, keys) });
  const page = entries.first.error ? undefined : entries.first.data;
  if (!page) return <Pending query={entries.first} fill />;

  const bibliography = { projectId, path: BIBLIOGRAPHY_FILE };
  const place = entries.loaded.entries().find(([, { key }]) => key === chosen)?.[0];
  const choose = (key: string | undefined): void => update({ chosen: key });
  /** A decision moves on to the next entry. */
  const screen = (decision: Screening): void => {
    if (!chosen || !canOperate) return;
    screening.mutate({ projectId, keys: [chosen], screening: decision });
    const next = place === undefined || words.inText ? undefined : entries.loaded.get(place + 1);
    if (next && decision !== 'unscreened') choose(next.key);
  };
  const clear = (): void => {
    setWords({ ...words, text: '' });
    update({ filter: { sort: filter.sort } });
  };

  const notes = (
    <div className={shared.notes}>
      <ErrorNote error={screening.error ?? checking.error} />
      {page.bibliography === 'foreign' && (
        <Note tone="warning">
          <p>
            {t('literature.foreign')}{' '}
            {canOperate && (
              <LinkButton onClick={() => importFile(bibliography)}>{t('literature.importIt')}</LinkButton>
            )}
          </p>
        </Note>
      )}
    </div>
  );
  if (page.total === 0) {
    return (
      <>
        <EmptyState icon={Library} title={t('literature.empty')}>
          {canOperate && (
            <>
              <Hint>{t('literature.emptyHint')}</Hint>
              <ButtonRow>
                <Button variant="primary" onClick={() => update({ tab: 'search' })}>
                  {t('literature.findPapers')}
                </Button>
                <AddMenu projectId={projectId} />
              </ButtonRow>
            </>
          )}
        </EmptyState>
        {notes}
      </>
    );
  }
  return (
    <>
      <LibraryBar
        words={words}
        filter={filter}
        onWords={setWords}
        onFilter={(next) => update({ filter: next })}
      >
        {canOperate && <AddMenu projectId={projectId} />}
      </LibraryBar>
      <div className={classes(split.split, styles.split)}>
        <div className={split.list}>
          {words.inText && (
            <Passages projectId={projectId} text={words.text} chosen={chosen} onChoose={choose} />
          )}
          {!words.inText && page.matching > 0 && (
            <EntryList
              selection={selection}
              entries={entries}
              count={page.matching}
              chosenKey={chosen}
              place={place}
              onChoose={choose}
              onScreen={screen}
            />
          )}
          {!words.inText && page.matching === 0 && (
            <EmptyState icon={Library} title={t('literature.noMatch')}>
              <Button onClick={clear}>{t('literature.clear')}</Button>
            </EmptyState>
          )}
        </div>
        {chosen && (
          <EntryDetail
            projectId={projectId}
            entryKey={chosen}
            onScreen={screen}
            onFollow={onFollow}
            onClose={() => choose(undefined)}
          />
        )}
      </div>
      {notes}
      <div className={shared.foot}>
        <output>
          {t(page.matching < page.total ? 'literature.someEntries' : 'literature.entries', {
            count: page.total,
            matching: page.matching,
          })}
        </output>
        {canOperate && !words.inText && page.matching > 0 && (
          <LinkButton disabled={checking.isPending} onClick={() => checking.mutate(selection)}>
            {t('literature.checkAll')}
          </LinkButton>
        )}
        {page.bibliography === 'generated' && (
          <LinkButton onClick={() => openFile(bibliography)}>{BIBLIOGRAPHY_FILE}</LinkButton>
        )}
      </div>
    </>
  );
}
