import { Command } from 'cmdk';
import { Check, type LucideIcon, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { classes } from './classes.ts';
import { Keys } from './Keys.tsx';
import styles from './SearchList.module.css';

export interface Choice {
  id: string;
  label: string;
  group: string;
  detail?: string;
  chosen?: boolean;
  icon?: LucideIcon;
  keys?: string;
  /** Matched along with the label, in place of the id. */
  keywords?: string;
  /** The caller has matched it already. */
  isMatched?: boolean;
}

interface SearchListProps {
  label: string;
  choices: Choice[];
  onChoose: (id: string) => void;
  onSearch?: (search: string) => void;
  /** How many of each group to show. */
  limit?: number;
  isLoading?: boolean;
  framed?: boolean;
  tall?: boolean;
}

/** Keeps the order that it is given, and matches each typed word. */
export function SearchList({
  label,
  choices,
  onChoose,
  onSearch,
  limit,
  isLoading,
  framed,
  tall,
}: SearchListProps): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState<string>();
  const words = search.toLowerCase().split(/\s+/);
  const matches = choices.filter(
    (choice) =>
      choice.isMatched ||
      words.every((word) => `${choice.label} ${choice.keywords ?? choice.id}`.toLowerCase().includes(word)),
  );
  return (
    <Command
      label={label}
      shouldFilter={false}
      vimBindings={false}
      className={classes(styles.root, framed && styles.framed, tall && styles.tall)}
      // Choices may arrive after the typing, and replace the one that was picked.
      value={(matches.find(({ id }) => id.trim() === picked) ?? matches[0])?.id ?? ''}
      onValueChange={setPicked}
    >
      <div className={styles.search}>
        <Search />
        <Command.Input
          placeholder={label}
          value={search}
          onValueChange={(typed) => {
            setSearch(typed);
            onSearch?.(typed);
          }}
        />
      </div>
      <Command.List label={label} className={styles.list}>
        {!isLoading && <Command.Empty>{t('common.noMatches')}</Command.Empty>}
        {[...Map.groupBy(matches, ({ group }) => group)].map(([group, members]) => (
          <Command.Group key={group} heading={group}>
            {members.slice(0, limit).map((choice) => (
              <Command.Item
                key={choice.id}
                value={choice.id}
                className={styles.item}
                onSelect={() => onChoose(choice.id)}
              >
                {choice.icon ? <choice.icon /> : tall && <span className={styles.noIcon} />}
                <span className={styles.label}>{choice.label}</span>
                <span className={styles.detail}>{choice.detail}</span>
                <Keys label={choice.keys} />
                {choice.chosen && <Check />}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}
