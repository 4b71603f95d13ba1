import { Bot, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Sender } from '../../../shared/domain/sender.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { openChat } from '../open.ts';
import styles from './Rows.module.css';

export function SentBy({ from: { name, title, sessionId, job } }: { from: Sender }): ReactNode {
  const { t } = useTranslation();
  if (job) {
    return (
      <div className={styles.sender}>
        <Server />
        {t('compute.news')}
      </div>
    );
  }
  return (
    <div className={styles.sender}>
      <Bot />
      {t('chat.sentBy', { name })}
      <LinkButton onClick={() => openChat(sessionId)}>{title}</LinkButton>
    </div>
  );
}
