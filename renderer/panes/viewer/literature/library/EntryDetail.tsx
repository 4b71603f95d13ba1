import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Ban, Check, Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ListedEntry, Screening } from '../../../../../shared/domain/library.ts';
import { identifierOf, nameOf } from '../../../../../shared/domain/work.ts';
import { api } from '../../../../host/connection.ts';
import { queries } from '../../../../host/queries.ts';
import { useRights } from '../../../../host/rights.ts';
import { ActionDialog } from '../../../../ui/ActionDialog.tsx';
import { Hint, Stack } from '../../../../ui/Arrange.tsx';
import { Button, ButtonRow, IconButton, LinkButton } from '../../../../ui/Button.tsx';
import { classes } from '../../../../ui/classes.ts';
import { CopyButton } from '../../../../ui/CopyButton.tsx';
import { Fact, Facts, Inline, Quiet } from '../../../../ui/Facts.tsx';
import { TextAreaField } from '../../../../ui/Field.tsx';
import { formatList, formatMoment } from '../../../../ui/format.ts';
import { ErrorNote, Note } from '../../../../ui/Note.tsx';
import { Pending } from '../../../../ui/Pending.tsx';
import split from '../../../../ui/Split.module.css';
import { checkAgain } from '../jobs.ts';
import shared from '../Literature.module.css';
import { useFileDrop } from '../use-file-drop.ts';
import { type Follow, FollowLinks, Identifiers, Notices, titleOf } from '../Work.tsx';
import { FullText } from './FullText.tsx';
import styles from './Library.module.css';

const MAX_NOTE_LENGTH = 10_000;
const MAX_AUTHORS = 20;
const DECISIONS = [
  ['included', Check],
  ['excluded', Ban],
] as const;

export interface EntryProps {
  projectId: string;
  entry: ListedEntry;
}

interface DetailProps {
  projectId: string;
  entryKey: string;
  onScreen: (decision: Screening) => void;
  onFollow: Follow;
  onClose: () => void;
}

export function EntryDetail({
  projectId,
  entryKey: key,
  onScreen,
  onFollow,
  onClose,
}: DetailProps): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const found = useQuery(
    queries.library.list.queryOptions({
      input: { projectId, key },
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  const entry = found.data?.entries[0];
  const drop = useFileDrop(projectId, key);
  return (
    <section className={classes(split.detail, styles.detail)} aria-label={t('literature.entry')} {...drop}>
      <div className={styles.decisions}>
        {entry &&
          DECISIONS.map(([decision, icon]) => (
            <Button
              key={decision}
              icon={icon}
              variant={entry.screening === decision ? 'primary' : 'plain'}
              aria-pressed={entry.screening === decision}
              title={t(`literature.decideHint.${decision}`)}
              disabled={!canOperate}
              // A decision is only for the entry that is in sight.
              onClick={() =>
                entry.key === key && onScreen(entry.screening === decision ? 'unscreened' : decision)
              }
            >
              {t(`literature.decide.${decision}`)}
            </Button>
          ))}
        <span className={styles.keys}>{canOperate && t('literature.keys')}</span>
        <IconButton icon={X} label={t('common.close')} onClick={onClose} />
      </div>
      <div key={entry?.key} className={styles.sheet}>
        {!found.data && <Pending query={found} />}
        {found.data && !entry && <Hint>{t('literature.gone', { key })}</Hint>}
        {entry && (
          <Stack>
            <Description projectId={projectId} entry={entry} onFollow={onFollow} />
            <EntryNote projectId={projectId} entry={entry} />
            {canOperate && <Removal projectId={projectId} entry={entry} onRemoved={onClose} />}
          </Stack>
        )}
      </div>
    </section>
  );
}

function Description({ projectId, entry, onFollow }: EntryProps & { onFollow: Follow }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const { key, work, checkedAt, screening } = entry;
  const unnamed = work.authors.length - MAX_AUTHORS;
  const authors = work.authors.slice(0, MAX_AUTHORS).map(nameOf);
  if (unnamed > 0) authors.push(t('common.others', { count: unnamed }));
  const kind = work.kind !== 'other' && t(`literature.kind.${work.kind}`);
  return (
    <>
      <h2>{titleOf(work)}</h2>
      <Hint>{[formatList(authors), work.year, work.venue, kind].filter(Boolean).join(' · ')}</Hint>
      {work.notices.length > 0 && (
        <Note tone={work.retracted ? 'danger' : 'warning'}>
          <Notices work={work} />
        </Note>
      )}
      {work.abstract && <p className={shared.prose}>{work.abstract}</p>}
      <Inline>
        <Identifiers ids={work} />
        <FollowLinks work={work} onFollow={onFollow} />
      </Inline>
      <Facts>
        <Fact label={t('literature.key')}>
          <Inline>
            <code>{key}</code>
            <CopyButton text={key} />
            {screening === 'excluded' && <Quiet>{t('literature.leftOut')}</Quiet>}
          </Inline>
        </Fact>
        <Fact label={t('literature.holds.title')}>
          <FullText projectId={projectId} entry={entry} />
        </Fact>
        <Fact label={t('literature.retractions')}>
          <Inline>
            {checkedAt
              ? t('literature.checked', { time: formatMoment(checkedAt) })
              : t('literature.unchecked')}
            {canOperate && identifierOf(work) && (
              <LinkButton onClick={() => checkAgain(projectId, [key])}>{t('literature.check')}</LinkButton>
            )}
          </Inline>
          {checkedAt && !work.retracted && <Quiet>{t('literature.noProof')}</Quiet>}
        </Fact>
      </Facts>
    </>
  );
}

/** Saved when the keyboard leaves it, or the entry is closed. */
function EntryNote({ projectId, entry: { key, note } }: EntryProps): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const [typed, setTyped] = useState<string>();
  const saving = useMutation(queries.library.screen.mutationOptions());
  const save = (): void => {
    if (typed !== undefined && typed !== note) saving.mutate({ projectId, keys: [key], note: typed });
  };
  // Once it is saved, a change from elsewhere shows again.
  if (typed === note) setTyped(undefined);
  const saveOnClose = useEffectEvent(() => saving.variables?.note === typed || save());
  useEffect(() => () => void saveOnClose(), []);
  return (
    <>
      <TextAreaField
        label={t('literature.note')}
        maxLength={MAX_NOTE_LENGTH}
        readOnly={!canOperate}
        value={typed ?? note}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={save}
      />
      <ErrorNote error={saving.error} onRetry={save} />
    </>
  );
}

function Removal({
  projectId,
  entry: { key },
  onRemoved,
}: EntryProps & { onRemoved: () => void }): ReactNode {
  const { t } = useTranslation();
  const [isAsking, setAsking] = useState(false);
  return (
    <ButtonRow>
      <Button variant="quiet" icon={Trash2} onClick={() => setAsking(true)}>
        {t('literature.remove.open')}
      </Button>
      {isAsking && (
        <ActionDialog
          title={t('literature.remove.title', { key })}
          confirm={t('literature.remove.confirm')}
          danger
          action={() => api.library.remove({ projectId, keys: [key] }).then(onRemoved)}
          onClose={() => setAsking(false)}
        >
          <p>{t('literature.remove.hint')}</p>
        </ActionDialog>
      )}
    </ButtonRow>
  );
}
