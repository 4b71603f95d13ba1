import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { ListRow } from '../ui/ListRow.tsx';
import { Pending } from '../ui/Pending.tsx';
import type { BrowserState } from './browsing.ts';

/** Offered only with the user's own Chrome. */
export function GiveTab({ reference }: { reference: BrowserState }): ReactNode {
  const { t } = useTranslation();
  const { isOwner } = useRights();
  const [isOpen, setOpen] = useState(false);
  const mode = useQuery(queries.settings.get.queryOptions()).data?.browserMode;
  if (!isOwner || mode !== 'chrome') return null;
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t('browser.give.open')}</Button>
      {isOpen && <TabChoice reference={reference} onClose={() => setOpen(false)} />}
    </>
  );
}

function TabChoice({ reference, onClose }: { reference: BrowserState; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const tabs = useQuery(queries.browser.others.queryOptions({ gcTime: 0, retry: false }));
  const give = useMutation(queries.browser.give.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog title={t('browser.give.title')} onClose={onClose}>
      <Stack>
        <Hint>{t(tabs.data?.length === 0 ? 'browser.give.none' : 'browser.give.hint')}</Hint>
        {!tabs.data && <Pending query={tabs} />}
        <div>
          {tabs.data?.map(({ id, title, url }) => (
            <ListRow
              key={id}
              title={title || url}
              details={[url]}
              chosen={false}
              onChoose={() => give.mutate({ ...reference, tab: id })}
            />
          ))}
        </div>
        <DialogActions error={give.error}>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
        </DialogActions>
      </Stack>
    </Dialog>
  );
}
