import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './Button.tsx';
import { Dialog, DialogActions } from './Dialog.tsx';
import { Form } from './Field.tsx';

interface ActionDialogProps {
  title: string;
  confirm: string;
  /** It destroys something for good. */
  danger?: boolean;
  disabled?: boolean;
  action: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Closes once its one action has worked, and otherwise says why it has not. */
export function ActionDialog({
  title,
  confirm,
  danger,
  disabled,
  action,
  onClose,
  children,
}: ActionDialogProps): ReactNode {
  const { t } = useTranslation();
  const work = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={() => disabled || work.isPending || work.mutate()}>
        {children}
        <DialogActions error={work.error}>
          <Button
            type="submit"
            variant={danger ? 'danger' : 'primary'}
            disabled={disabled}
            busy={work.isPending}
          >
            {confirm}
          </Button>
          <Button onClick={onClose}>{t('common.cancel')}</Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
