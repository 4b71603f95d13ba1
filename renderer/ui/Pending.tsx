import type { ReactNode } from 'react';
import { Centered } from './Arrange.tsx';
import { ErrorNote } from './Note.tsx';
import { Waiting } from './Waiting.tsx';

interface PendingProps {
  query: { error: unknown; refetch: () => unknown };
  /** Take the whole pane. */
  fill?: boolean;
}

/** Stands in for what a query has not brought: the wait, or why it failed. */
export function Pending({ query: { error, refetch }, fill }: PendingProps): ReactNode {
  if (!error) return <Waiting fill={fill} />;
  const note = <ErrorNote error={error} onRetry={refetch} />;
  return fill ? <Centered>{note}</Centered> : note;
}
