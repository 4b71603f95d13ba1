import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRights } from '../host/rights.ts';
import { updatePaneState } from '../layout/store.ts';
import type { PaneProps } from '../panes/pane-kind.ts';
import { Hint, Page, PageHeader, Stack } from '../ui/Arrange.tsx';
import { Disclosure, ShortList } from '../ui/Facts.tsx';
import { formatMoment } from '../ui/format.ts';
import { ListRow } from '../ui/ListRow.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { type InvestigationsState, useInvestigations } from './investigations.ts';
import { InvestigationPage } from './InvestigationPage.tsx';
import { Limits } from './Limits.tsx';
import { NewInvestigation } from './NewInvestigation.tsx';
import { StateBadge } from './StateBadge.tsx';

/** So that the form below them stays in sight. */
const LISTED_FIRST = 3;

export default function InvestigationsPane({ paneId, state }: PaneProps<InvestigationsState>): ReactNode {
  const { t } = useTranslation();
  const { projectId, investigationId } = state;
  const { canOperate, isOwner } = useRights();
  const { data: earlier = [], error, refetch } = useInvestigations(projectId);
  const show = (id: string | null): void => updatePaneState(paneId, { investigationId: id });
  if (investigationId) {
    return (
      <InvestigationPage
        key={investigationId}
        reference={{ projectId, investigationId }}
        onLeave={() => show(null)}
      />
    );
  }
  return (
    <Page>
      <ErrorNote error={error} onRetry={refetch} />
      {earlier.length > 0 && (
        <Stack>
          <PageHeader title={t('investigations.title')} />
          <ShortList items={earlier} first={LISTED_FIRST}>
            {({ id, title, state: stage, iterationCount: count, createdAt }) => (
              <ListRow
                title={title}
                badge={<StateBadge state={stage} />}
                details={[`${t('investigations.iterationCount', { count })} · ${formatMoment(createdAt)}`]}
                chosen={false}
                onChoose={() => show(id)}
              />
            )}
          </ShortList>
        </Stack>
      )}
      <Stack>
        {(canOperate || earlier.length === 0) && (
          <PageHeader title={t(canOperate ? 'investigations.new' : 'investigations.title')} />
        )}
        <Hint>{t('investigations.intro')}</Hint>
        {canOperate && <NewInvestigation projectId={projectId} onStarted={show} />}
        {isOwner && (
          <Disclosure label={t('investigations.limits.title')}>
            <Limits />
          </Disclosure>
        )}
      </Stack>
    </Page>
  );
}
