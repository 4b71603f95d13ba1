import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { BareDialog } from '../ui/Dialog.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { SearchList } from '../ui/SearchList.tsx';
import { shortcutLabelOf, useOwnShortcuts } from './bindings.ts';
import { type Entry, useFileEntries, usePlaceEntries } from './destinations.ts';
import { type PaletteMode, usePalette } from './palette.ts';
import { MENUS } from './registry.ts';
import { isAvailable, runCommand } from './run.ts';

/** Of each group, before anything is typed and after. */
const SHOWN = { atFirst: 6, matching: 50 };

function close(): void {
  usePalette.setState({ mode: null });
}

export function CommandPalette(): ReactNode {
  const mode = usePalette((palette) => palette.mode);
  return mode && <OpenPalette mode={mode} />;
}

function OpenPalette({ mode }: { mode: PaletteMode }): ReactNode {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement as HTMLElement | null);
  // Settled as it opens, since a command may depend on where the keyboard is.
  const [menus] = useState(() =>
    MENUS.map(({ id, sections }) => ({ id, commands: sections.flat().filter(isAvailable) })),
  );
  const [search, setSearch] = useState('');
  const own = useOwnShortcuts();
  const isSearching = search.trim() !== '';
  const places = usePlaceEntries(mode === 'anything');
  const files = useFileEntries(search, mode === 'files' || (mode === 'anything' && isSearching));
  const commands = menus.flatMap((menu) =>
    menu.commands.map((command) => ({
      id: command.id,
      label: command.title(),
      icon: command.icon,
      keys: shortcutLabelOf(command, own),
      group: t(`commands.menus.${menu.id}`),
      run: command.run,
    })),
  );
  // Jump is the only search box in sight. Commands come last, so that Enter never runs one in place of a slow file.
  const isLoading = places.isLoading || files.isLoading;
  const alsoCommands = mode === 'anything' && isSearching && !isLoading ? commands : [];
  const entries: Entry[] =
    mode === 'commands' ? commands : [...places.entries, ...files.entries, ...alsoCommands];

  function choose(id: string): void {
    const entry = entries.find((other) => other.id === id);
    flushSync(close);
    opener?.focus();
    if (entry) runCommand({ id, title: () => entry.label, run: entry.run });
  }

  return (
    <BareDialog title={t(`jump.prompt.${mode}`)} onClose={close}>
      <SearchList
        tall
        label={t(`jump.prompt.${mode}`)}
        choices={entries}
        limit={mode === 'anything' && !isSearching ? SHOWN.atFirst : SHOWN.matching}
        isLoading={isLoading}
        onSearch={setSearch}
        onChoose={choose}
      />
      <ErrorNote error={places.error ?? files.error} />
    </BareDialog>
  );
}
