import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DEFAULT_RUNS_IN_PAGE, type RunPage, type RunSummary } from '../../../../shared/domain/run-list.ts';
import { queries } from '../../../host/queries.ts';
import { StateBadge } from '../../../provenance/Badges.tsx';
import { EmptyState, Hint } from '../../../ui/Arrange.tsx';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { formatMoment, formatNames, formatSpan } from '../../../ui/format.ts';
import { ListRow } from '../../../ui/ListRow.tsx';
import { Sentence } from '../../../ui/Note.tsx';
import { Pending } from '../../../ui/Pending.tsx';
import split from '../../../ui/Split.module.css';
import { type Filter, Filters } from './Filters.tsx';
import styles from './Runs.module.css';

/** `benchtop record` starts a command without the host, which so has no change to announce until it ends. */
const LOOK_FOR_RUNNING_MS = 2000;

interface RunListProps {
  projectId: string;
  filter: Filter;
  chosen: string | undefined;
  onFilter: (filter: Filter) => void;
  onChoose: (runId: string) => void;
}

export function RunList({ projectId, filter, chosen, onFilter, onChoose }: RunListProps): ReactNode {
  const { t } = useTranslation();
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const list = useQuery(
    queries.runs.list.queryOptions({
      input: { projectId, ...filter, cursor },
      placeholderData: keepPreviousData,
      refetchInterval: !cursor && !filter.search && LOOK_FOR_RUNNING_MS,
      staleTime: 0,
    }),
  );
  const page = list.data;
  const changeFilter = (next: Filter): void => {
    setCursors([]);
    onFilter(next);
  };

  return (
    <div className={split.list}>
      <Filters filter={filter} facets={page?.facets} onChange={changeFilter} />
      {!page && <Pending query={list} fill />}
      {page?.runs.length === 0 && <NoRuns page={page} filter={filter} onFilter={changeFilter} />}
      {page && page.runs.length > 0 && (
        <section key={cursor} className={styles.rows} aria-label={t('runs.title')}>
          {page.runs.map((run) => (
            <RunRow key={run.id} run={run} chosen={run.id === chosen} onChoose={() => onChoose(run.id)} />
          ))}
        </section>
      )}
      {page && page.total > 0 && (
        <div className={styles.pager}>
          <output>
            {t('runs.count', { count: page.total })}
            {(cursor || page.next) &&
              ` · ${t('runs.page', { page: cursors.length + 1, pages: pageCount(page, filter) })}`}
          </output>
          <IconButton
            icon={ChevronLeft}
            label={t('runs.newer')}
            disabled={!cursor}
            onClick={() => setCursors(cursors.slice(0, -1))}
          />
          <IconButton
            icon={ChevronRight}
            label={t('runs.older')}
            disabled={!page.next || list.isPlaceholderData}
            onClick={() => page.next && setCursors([...cursors, page.next])}
          />
        </div>
      )}
    </div>
  );
}

/** Running commands are added to the first page, beyond its size. */
function pageCount({ total, facets }: RunPage, { status }: Filter): number {
  const running = status ? 0 : (facets.status.find(({ value }) => value === 'running')?.count ?? 0);
  return Math.ceil((total - running) / DEFAULT_RUNS_IN_PAGE);
}

function RunRow({
  run,
  chosen,
  onChoose,
}: {
  run: RunSummary;
  chosen: boolean;
  onChoose: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const { command, status, startedAt, endedAt, outputs, outputCount, machine } = run;
  const wrote =
    outputCount > 0 ? t('runs.wrote', { files: formatNames(outputs, outputCount) }) : t('runs.wroteNothing');
  const when = [formatMoment(startedAt), endedAt && formatSpan(startedAt, endedAt), machine];
  return (
    <ListRow
      title={<code>{command}</code>}
      badge={status !== 'ok' && <StateBadge state={status} />}
      details={[...(status === 'running' ? [] : [wrote]), when.filter(Boolean).join(' · ')]}
      chosen={chosen}
      onChoose={onChoose}
    />
  );
}

function NoRuns({
  page,
  filter,
  onFilter,
}: Pick<RunListProps, 'filter' | 'onFilter'> & { page: RunPage }): ReactNode {
  const { t } = useTranslation();
  const { all, ...narrowing } = filter;
  const narrowed = Object.values(narrowing).some(Boolean);
  if (page.hidden > 0) {
    return (
      <EmptyState icon={ListChecks} title={t('runs.onlyIdle')}>
        <Button onClick={() => onFilter({ ...filter, all: true })}>
          {t('runs.showIdle', { count: page.hidden })}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ListChecks} title={t(narrowed ? 'runs.noMatch' : 'runs.empty')}>
      {narrowed ? (
        <Button onClick={() => onFilter({ all })}>{t('runs.clear')}</Button>
      ) : (
        <Hint>
          <Sentence text={t('runs.emptyHint')} />
        </Hint>
      )}
    </EmptyState>
  );
}
