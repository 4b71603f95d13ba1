import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { Quiet } from '../ui/Facts.tsx';
import { Output } from '../ui/Output.tsx';
import { Pending } from '../ui/Pending.tsx';

/** A running command's output is written by another process, so the host has no change to announce. */
const LIVE_LOG_MS = 700;

export function RunLog({ live, ...input }: { projectId: string; runId: string; live?: boolean }): ReactNode {
  const { t } = useTranslation();
  const log = useQuery(
    queries.runs.log.queryOptions({ input, staleTime: 0, refetchInterval: live && LIVE_LOG_MS }),
  );
  if (!log.data) return <Pending query={log} />;
  const { text } = log.data;
  return text ? <Output text={text} /> : <Quiet>{t(live ? 'run.nothingYet' : 'run.emptyLog')}</Quiet>;
}
