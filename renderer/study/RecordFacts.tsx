import type { ReactNode } from 'react';
import type { RecordCard } from '../../shared/domain/study.ts';
import { Fact, Facts } from '../ui/Facts.tsx';
import styles from './Study.module.css';
import { captionOf } from './wording.ts';

export function RecordFacts({ card }: { card: RecordCard }): ReactNode {
  const withNames = (text: string): string =>
    text.replaceAll(/^\w+$/gm, (id) => (Object.hasOwn(card.named, id) && card.named[id]) || id);
  return (
    <Facts>
      {Object.entries(card.fields).map(([name, text]) => (
        <Fact key={name} label={captionOf(name)}>
          <span className={styles.words}>{name === 'command' ? <code>{text}</code> : withNames(text)}</span>
        </Fact>
      ))}
    </Facts>
  );
}
