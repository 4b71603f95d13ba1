import { useMutation } from '@tanstack/react-query';
import { Globe, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Browsing } from '../../shared/domain/browser.ts';
import { api } from '../host/connection.ts';
import { useRights } from '../host/rights.ts';
import { openFile, openSettings } from '../panes/open.ts';
import type { PaneProps } from '../panes/pane-kind.ts';
import { EmptyState, Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow, LinkButton } from '../ui/Button.tsx';
import { ErrorNote, Note } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { AddressBar, TabStrip } from './Bars.tsx';
import styles from './Browser.module.css';
import { type BrowserState, useBrowsings } from './browsing.ts';
import { GiveTab } from './GiveTab.tsx';
import { LivePage } from './LivePage.tsx';
import { PageDialogNote } from './PageDialogNote.tsx';
import { useGestures } from './use-gestures.ts';

export default function BrowserPane({ state }: PaneProps<BrowserState>): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const query = useBrowsings();
  const { projectId, owner } = state;
  const reference = { projectId, owner };
  const { send, sent, error } = useGestures(reference);
  const hold = useMutation({
    mutationFn: (holder: Browsing['holder']) => sent().then(() => api.browser.hold({ ...reference, holder })),
  });
  if (!canOperate) return <EmptyState icon={Globe} title={t('browser.readOnly')} />;
  if (!query.data) return <Pending query={query} />;

  const browsing = query.data.find((each) => each.owner === owner);
  const isHeld = browsing?.holder === 'person';
  if (!browsing?.current && !isHeld) {
    return (
      <EmptyState icon={Globe} title={t('browser.empty')}>
        <Hint>{t(owner === projectId ? 'browser.emptyOfProject' : 'browser.emptyOfChat')}</Hint>
        <ButtonRow>
          <Button variant="primary" busy={hold.isPending} onClick={() => hold.mutate('person')}>
            {t('browser.openPage')}
          </Button>
          <GiveTab reference={reference} />
          <Button onClick={() => openSettings('browser')}>{t('browser.settings.open')}</Button>
        </ButtonRow>
        <ErrorNote error={hold.error} />
      </EmptyState>
    );
  }
  const { request, dialog, downloaded, notDownloaded, current } = browsing;
  return (
    <div className={styles.pane}>
      <AddressBar browsing={browsing} send={send}>
        <Button
          icon={isHeld ? undefined : Hand}
          variant={isHeld ? 'primary' : 'plain'}
          busy={hold.isPending}
          onClick={() => hold.mutate(isHeld ? 'agent' : 'person')}
        >
          {t(isHeld ? 'browser.handBack' : 'browser.takeOver')}
        </Button>
      </AddressBar>
      {(browsing.tabs.length > 1 || browsing.mode === 'chrome') && (
        <TabStrip browsing={browsing} send={send}>
          <GiveTab reference={reference} />
        </TabStrip>
      )}
      <div className={styles.notes} aria-live="polite">
        {request && <Note tone="warning">{t('browser.request', { request })}</Note>}
        {dialog && <PageDialogNote key={dialog.message} dialog={dialog} send={isHeld ? send : undefined} />}
        {downloaded && (
          <Note>
            <p>
              {t('browser.downloaded')}{' '}
              <LinkButton onClick={() => openFile({ projectId, path: downloaded })}>{downloaded}</LinkButton>
            </p>
          </Note>
        )}
        {notDownloaded && <Note tone="warning">{t('browser.notDownloaded', { name: notDownloaded })}</Note>}
        <ErrorNote error={hold.error ?? error} />
      </div>
      {current && <LivePage key={current} reference={reference} send={isHeld ? send : undefined} />}
    </div>
  );
}
