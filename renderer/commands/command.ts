import type { LucideIcon } from 'lucide-react';

/** Something that a person can do. The palette, the menus and the shortcuts all run these. */
export interface Command {
  /** `subject.verb`. People's own shortcuts are stored under it, so it never changes. */
  id: string;
  title: () => string;
  /** For lists that do not follow the state of the window, when the title does. */
  menuTitle?: () => string;
  icon?: LucideIcon;
  /** The default shortcuts, such as `Mod+Shift+P`. `Mod` is ⌘ on macOS, and Ctrl elsewhere. */
  keys?: string[];
  /** Its shortcut works in a terminal too, even if it is a key that shells use. */
  outranksShell?: boolean;
  /** While it is false, the command is not offered, and its shortcut reaches the pane. */
  isAvailable?: () => boolean;
  /** A failure is shown to the person. */
  run: () => unknown;
}
