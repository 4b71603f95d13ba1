import { ShieldCheck, ShieldQuestionMark, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { titleOfRequest } from '../../sessions/approval-words.ts';
import { Badge } from '../../ui/Status.tsx';
import { Line, PathLabel } from './Line.tsx';
import styles from './Rows.module.css';
import { type ApprovalItem, wasAllowed } from './rows.ts';

/** The record of a request that has no tool call's line to stand in. */
export function ApprovalLine({ approval }: { approval: ApprovalItem }): ReactNode {
  const { t } = useTranslation();
  const { request, outcome } = approval;
  const { command, changes, outside } = request;
  const settledIcon = wasAllowed(approval) ? ShieldCheck : ShieldX;
  const path = outside?.join(', ') ?? changes?.[0]?.path;
  const subject = command ? <code>{command}</code> : titleOfRequest(request);
  return (
    <div className={styles.quiet}>
      <Line
        icon={outcome ? settledIcon : ShieldQuestionMark}
        verb={t(`approval.outcome.${outcome ?? 'pending'}`)}
        target={path ? <PathLabel path={path} /> : subject}
      />
    </div>
  );
}

/** The same record, at the end of the call's line. An ordinary yes takes the least room. */
export function ApprovalMark({ approval }: { approval: ApprovalItem }): ReactNode {
  const { t } = useTranslation();
  const label = t(`approval.outcome.${approval.outcome ?? 'pending'}`);
  if (!wasAllowed(approval)) return <Badge tone={approval.outcome ? 'neutral' : 'warning'}>{label}</Badge>;
  return (
    <ShieldCheck aria-label={label}>
      <title>{label}</title>
    </ShieldCheck>
  );
}
