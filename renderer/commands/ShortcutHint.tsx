import type { ReactNode } from 'react';
import { Keys } from '../ui/Keys.tsx';
import { shortcutLabelOf, useOwnShortcuts } from './bindings.ts';
import type { Command } from './command.ts';

export function ShortcutHint({ command }: { command: Command }): ReactNode {
  return <Keys label={shortcutLabelOf(command, useOwnShortcuts())} />;
}
