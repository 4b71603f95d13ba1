import type { ReactNode } from 'react';
import { useLayout } from '../layout/store.ts';
import { MenuItem } from '../ui/Menu.tsx';
import { shortcutLabelOf, useOwnShortcuts } from './bindings.ts';
import type { Command } from './command.ts';
import { isAvailable, runCommand } from './run.ts';

/** For any menu. */
export function CommandItems({ commands }: { commands: Command[] }): ReactNode {
  const own = useOwnShortcuts();
  // What is available follows the layout and the focus.
  useLayout();
  return commands.map((command) => (
    <MenuItem
      key={command.id}
      icon={command.icon}
      label={command.title()}
      keys={shortcutLabelOf(command, own)}
      disabled={!isAvailable(command)}
      onSelect={() => runCommand(command)}
    />
  ));
}
