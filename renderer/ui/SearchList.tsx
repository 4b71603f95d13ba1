import { Command } from 'cmdk';
import { Check, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { classes } from './classes.ts';
import styles from './SearchList.module.css';

export interface Choice {
  id: string;
  label: string;
  group: string;
  detail?: string;
  caution?: string;
  chosen?: boolean;
}

interface SearchListProps {
  label: string;
  choices: Choice[];
  onChoose: (id: string) => void;
  framed?: boolean;
}

/** Keeps the order that it is given, and matches each typed word. */
export function SearchList({ label, choices, onChoose, framed }: SearchListProps): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const words = search.toLowerCase().split(/\s+/);
  const matches = choices.filter((choice) =>
    words.every((word) => `${choice.label} ${choice.id}`.toLowerCase().includes(word)),
  );
  return (
    <Command label={label} shouldFilter={false} className={classes(styles.root, framed && styles.framed)}>
      <div className={styles.search}>
        <Search />
        <Command.Input placeholder={label} value={search} onValueChange={setSearch} />
      </div>
      <Command.List label={label} className={styles.list}>
        <Command.Empty>{t('common.noMatches')}</Command.Empty>
        {[...Map.groupBy(matches, ({ group }) => group)].map(([group, members]) => (
          <Command.Group key={group} heading={group}>
            {members.map((choice) => (
              <Command.Item
                key={choice.id}
                value={choice.id}
                className={styles.item}
                onSelect={() => onChoose(choice.id)}
              >
                <span className={styles.label}>{choice.label}</span>
                <span className={styles.detail}>{choice.detail}</span>
                {choice.chosen && <Check />}
                {choice.caution && <span className={styles.caution}>{choice.caution}</span>}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}
