import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FileLink } from '../../../provenance/FileLink.tsx';
import { useStale } from '../../../provenance/queries.ts';
import { ReplayButton } from '../../../replays/ReplayButton.tsx';
import { describeCauses, useLatestReplay } from '../../../replays/replays.ts';
import { Hint, Page, PageHeader, Section } from '../../../ui/Arrange.tsx';
import { ButtonRow } from '../../../ui/Button.tsx';
import { Inline, Quiet, ShortList } from '../../../ui/Facts.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { Note } from '../../../ui/Note.tsx';
import { Pending } from '../../../ui/Pending.tsx';
import type { PaneProps } from '../../pane-kind.ts';
import { ProgressNote, StepList } from './Progress.tsx';

const FIRST_RESULTS = 20;

/** The project's latest rebuild, and whatever is still out of date. */
export default function RebuildPane({ state: { projectId } }: PaneProps<{ projectId: string }>): ReactNode {
  const { t } = useTranslation();
  const latest = useLatestReplay(projectId, 'rebuild');
  const replay = latest.data;
  if (replay === undefined) return <Pending query={latest} fill />;
  return (
    <Page>
      <PageHeader title={t('replay.action.rebuild')}>
        {replay && <Hint>{t('replay.started', { time: formatMoment(replay.startedAt) })}</Hint>}
      </PageHeader>
      {replay?.state === 'done' && (
        <Note tone="good">
          {t('rebuild.done', { count: replay.steps.filter(({ state }) => state === 'done').length })}
        </Note>
      )}
      {replay && <ProgressNote projectId={projectId} replay={replay} />}
      {replay && <StepList projectId={projectId} replay={replay} />}
      {replay?.state !== 'running' && <OutOfDate projectId={projectId} />}
    </Page>
  );
}

function OutOfDate({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const stale = useStale(projectId);
  if (!stale.data) return <Pending query={stale} />;
  if (stale.data.length === 0) return <Hint>{t('plan.nothing')}</Hint>;
  const results = new Set(stale.data.map(({ path }) => path));
  return (
    <Section title={t('rebuild.stale', { count: stale.data.length })}>
      <ShortList items={stale.data} first={FIRST_RESULTS}>
        {({ path, because }) => (
          <Inline>
            <FileLink projectId={projectId} path={path} />
            <Quiet>{t('plan.because', { causes: describeCauses(because, results) })}</Quiet>
          </Inline>
        )}
      </ShortList>
      <ButtonRow>
        <ReplayButton projectId={projectId} kind="rebuild" paths={[]} label={t('rebuild.all')} />
      </ButtonRow>
    </Section>
  );
}
