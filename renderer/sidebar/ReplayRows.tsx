import { useQuery } from '@tanstack/react-query';
import { ClockAlert, RefreshCw, Repeat2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { nameOf } from '../files/file-target.ts';
import { queries } from '../host/queries.ts';
import { openReplay } from '../panes/open.ts';
import { useStale } from '../provenance/queries.ts';
import { ActivityDot } from '../ui/Status.tsx';
import { Row } from './Rows.tsx';
import styles from './Sidebar.module.css';

/** The way to what is out of date, and back to rebuilds and reproductions that are under way. */
export function ReplayRows({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const stale = useStale(projectId).data?.length ?? 0;
  const replays = useQuery(queries.replays.list.queryOptions({ input: { projectId } })).data ?? [];
  const running = replays.filter(({ state }) => state === 'running');
  return (
    <>
      {stale > 0 && !running.some(({ kind }) => kind === 'rebuild') && (
        <Row
          className={styles.outOfDate}
          icon={ClockAlert}
          label={t('rebuild.stale', { count: stale })}
          onClick={() => openReplay(projectId, { kind: 'rebuild', paths: [] })}
        />
      )}
      {running.map((replay) => (
        <Row
          key={replay.id}
          icon={replay.kind === 'rebuild' ? RefreshCw : Repeat2}
          label={
            replay.kind === 'rebuild'
              ? t('replay.doing.rebuild')
              : t('sidebar.reproducing', { name: nameOf(replay.paths[0] ?? '') })
          }
          onClick={() => openReplay(projectId, replay)}
        >
          <ActivityDot activity="working" />
        </Row>
      ))}
    </>
  );
}
