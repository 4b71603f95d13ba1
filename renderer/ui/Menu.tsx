import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Popover as PopoverPrimitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';
import styles from './Floating.module.css';

interface Anchored {
  trigger: ReactNode;
  children: ReactNode;
}

const PLACEMENT = { align: 'start', sideOffset: 4, collisionPadding: 8 } as const;

export function Menu({ trigger, children }: Anchored): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={classes(styles.floating, styles.menu)} {...PLACEMENT}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  label: string;
  onSelect: () => void;
}

export function MenuItem({ icon: Icon, label, onSelect }: ItemProps & { icon: LucideIcon }): ReactNode {
  return (
    <DropdownMenu.Item className={styles.item} onSelect={onSelect}>
      <Icon />
      {label}
    </DropdownMenu.Item>
  );
}

export function MenuChoice({ chosen, label, onSelect }: ItemProps & { chosen: boolean }): ReactNode {
  return (
    <DropdownMenu.CheckboxItem className={styles.item} checked={chosen} onSelect={onSelect}>
      {label}
      <DropdownMenu.ItemIndicator className={styles.indicator}>
        <Check />
      </DropdownMenu.ItemIndicator>
    </DropdownMenu.CheckboxItem>
  );
}

interface PopoverProps extends Anchored {
  label: string;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** Modal, so that its list still scrolls when it opens from a dialog. */
export function Popover({ trigger, label, children, ...state }: PopoverProps): ReactNode {
  return (
    <PopoverPrimitive.Root modal {...state}>
      <PopoverPrimitive.Trigger asChild>{trigger}</PopoverPrimitive.Trigger>
      <PopoverPrimitive.Portal>
        <PopoverPrimitive.Content
          aria-label={label}
          className={classes(styles.floating, styles.popover)}
          {...PLACEMENT}
        >
          {children}
        </PopoverPrimitive.Content>
      </PopoverPrimitive.Portal>
    </PopoverPrimitive.Root>
  );
}
