import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { updatePaneState } from '../layout/store.ts';
import type { PaneProps } from '../panes/pane-kind.ts';
import { Hint, Page, PageHeader, Section, Stack } from '../ui/Arrange.tsx';
import { formatList, formatMoment } from '../ui/format.ts';
import { ListRow } from '../ui/ListRow.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Badge } from '../ui/Status.tsx';
import { type ComparisonsState, useComparisons } from './comparisons.ts';
import { ComparisonView } from './ComparisonView.tsx';
import { NewComparison } from './NewComparison.tsx';

export default function ComparisonsPane({ paneId, state }: PaneProps<ComparisonsState>): ReactNode {
  const { t } = useTranslation();
  const { projectId, comparisonId } = state;
  const { data: earlier = [], error, refetch } = useComparisons(projectId);
  const show = (id: string | null): void => updatePaneState(paneId, { comparisonId: id });
  if (comparisonId) return <ComparisonView key={comparisonId} id={comparisonId} onLeave={() => show(null)} />;
  return (
    <Page>
      <Stack>
        <PageHeader title={t('comparisons.ask')} />
        <Hint>{t('comparisons.intro')}</Hint>
        <NewComparison projectId={projectId} onStarted={show} />
      </Stack>
      <ErrorNote error={error} onRetry={refetch} />
      {earlier.length > 0 && (
        <Section title={t('comparisons.earlier')}>
          {earlier.map(({ id, text, agents, createdAt, state: stage }) => (
            <ListRow
              key={id}
              title={text}
              badge={
                <Badge tone={stage === 'waiting' ? 'warning' : 'neutral'}>
                  {t(`comparisons.state.${stage}`)}
                </Badge>
              }
              details={[`${formatList(agents)} · ${formatMoment(createdAt)}`]}
              chosen={false}
              onChoose={() => show(id)}
            />
          ))}
        </Section>
      )}
    </Page>
  );
}
