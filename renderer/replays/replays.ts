import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import type { Replay, ReplayKind } from '../../shared/domain/replay.ts';
import { queries } from '../host/queries.ts';
import { formatNames } from '../ui/format.ts';
import type { Activity } from '../ui/Status.tsx';

export interface Wish {
  projectId: string;
  kind: ReplayKind;
  /** None rebuilds all that is out of date. */
  paths: string[];
}

/** Null when there has been none since the host started. */
export function useLatestReplay(
  projectId: string,
  kind: ReplayKind,
  path?: string,
): UseQueryResult<Replay | null> {
  return useQuery(
    queries.replays.list.queryOptions({
      input: { projectId },
      select: (replays) =>
        replays.find((replay) => replay.kind === kind && (!path || replay.paths.includes(path))) ?? null,
    }),
  );
}

export function activityOfReplay(replay: Replay | null | undefined): Activity | undefined {
  if (replay?.state === 'running') return 'working';
  return replay?.state === 'failed' ? 'failed' : undefined;
}

/** Names the changes at the root, in preference to results that only pass them on. */
export function describeCauses(because: string[], passedOn?: ReadonlySet<string>): string {
  const roots = because.filter((path) => !passedOn?.has(path));
  const named = roots.length > 0 ? roots : because;
  return formatNames(named.map((path) => (path === '.' ? t('run.projectFolder') : path)));
}
