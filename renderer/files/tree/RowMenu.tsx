import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { classes } from '../../ui/classes.ts';
import floating from '../../ui/Floating.module.css';
import { nameOf } from '../file-target.ts';
import { FileMenuItems } from '../FileMenu.tsx';
import type { Entry } from '../tasks.ts';

export interface MenuRequest {
  entry: Entry;
  left: number;
  top: number;
}

/** One menu serves every row, since a row can be scrolled out of the page while it is open. */
export function RowMenu({ entry, left, top, onClose }: MenuRequest & { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger
        style={{ position: 'fixed', left, top }}
        tabIndex={-1}
        aria-label={t('tree.actionsFor', { name: nameOf(entry.path) })}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={classes(floating.floating, floating.menu)}
          align="start"
          collisionPadding={8}
        >
          <FileMenuItems entry={entry} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
