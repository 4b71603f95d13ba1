import { Menu as MenuIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '../ui/Button.tsx';
import { Menu, MenuSeparator, Submenu } from '../ui/Menu.tsx';
import { CommandItems } from './CommandItems.tsx';
import { showCommands } from './palette.ts';
import { MENUS } from './registry.ts';

export function AppMenu(): ReactNode {
  const { t } = useTranslation();
  return (
    <Menu trigger={<IconButton icon={MenuIcon} label={t('commands.menu')} />}>
      <CommandItems commands={[showCommands]} />
      <MenuSeparator />
      {MENUS.map(({ id, sections }) => (
        <Submenu key={id} label={t(`commands.menus.${id}`)}>
          {sections.map((commands, index) => (
            <Fragment key={index}>
              <MenuSeparator />
              <CommandItems commands={commands} />
            </Fragment>
          ))}
        </Submenu>
      ))}
    </Menu>
  );
}
