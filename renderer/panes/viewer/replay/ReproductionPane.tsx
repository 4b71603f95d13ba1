import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileTarget } from '../../../files/file-target.ts';
import { useTrace } from '../../../provenance/queries.ts';
import { ReplayButton } from '../../../replays/ReplayButton.tsx';
import { useLatestReplay } from '../../../replays/replays.ts';
import { announce } from '../../../ui/Announcer.tsx';
import { Hint, Page, PageHeader, Section } from '../../../ui/Arrange.tsx';
import { Pending } from '../../../ui/Pending.tsx';
import type { PaneProps } from '../../pane-kind.ts';
import { Outcome } from './Outcome.tsx';
import { ProgressNote, StepList } from './Progress.tsx';

/** The latest attempt to reproduce a file: one that this host ran, or else the stored verdict. */
export default function ReproductionPane({ state: { projectId, path } }: PaneProps<FileTarget>): ReactNode {
  const { t } = useTranslation();
  const latest = useLatestReplay(projectId, 'reproduce', path);
  const trace = useTrace({ projectId, path });
  const verdict = latest.data?.reproduction?.verdict;
  const headline = verdict && t(`reproduction.headline.${verdict}`);
  useEffect(() => (headline ? announce(`${path}: ${headline}`) : undefined), [path, headline]);
  if (latest.data === undefined) return <Pending query={latest} fill />;
  if (!latest.data && !trace.data) return <Pending query={trace} fill />;

  const stored = trace.data?.reproduction;
  const storedIsNewer =
    stored &&
    latest.data &&
    stored.id !== latest.data.reproduction?.id &&
    stored.startedAt > latest.data.startedAt;
  const running = latest.data?.state === 'running';
  const replay = storedIsNewer && !running ? null : latest.data;
  const unfinished = replay && !replay.reproduction;
  const reproduction = replay ? replay.reproduction : stored;
  return (
    <Page wide>
      <PageHeader title={t('reproduction.title', { path })}>
        {!running && (
          <ReplayButton
            projectId={projectId}
            kind="reproduce"
            paths={[path]}
            label={reproduction ? t('reproduction.again') : undefined}
          />
        )}
      </PageHeader>
      {unfinished && <ProgressNote projectId={projectId} replay={replay} />}
      {unfinished && <StepList projectId={projectId} replay={replay} />}
      {reproduction && <Outcome key={reproduction.id} projectId={projectId} reproduction={reproduction} />}
      {unfinished && !running && stored && (
        <Section title={t('reproduction.earlier')}>
          <Outcome projectId={projectId} reproduction={stored} />
        </Section>
      )}
      {!replay && !stored && <Hint>{t('reproduction.none')}</Hint>}
    </Page>
  );
}
