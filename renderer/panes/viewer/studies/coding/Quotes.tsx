import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { Virtuoso } from 'react-virtuoso';
import type { Coding } from '../../../../../shared/domain/studies.ts';
import { shorten } from '../../../../../shared/wording.ts';
import { Hint } from '../../../../ui/Arrange.tsx';
import { LinkButton } from '../../../../ui/Button.tsx';
import styles from './Coding.module.css';

const LONGEST_QUOTE = 5000;

interface QuotesProps {
  coding: Coding;
  code: Coding['codes'][number];
  colour: string | undefined;
  onOpen: (source: string, start: number) => void;
}

/** All that one code marks, in the order of the sources. */
export function Quotes({ coding, code, colour, onOpen }: QuotesProps): ReactNode {
  const { t } = useTranslation();
  const quotes = useMemo(() => {
    const coded = coding.annotations
      .filter((annotation) => annotation.code === code.name)
      .toSorted((a, b) => a.start - b.start);
    const bySource = Map.groupBy(coded, ({ source }) => source);
    return coding.sources.flatMap((source) =>
      (bySource.get(source.id) ?? []).map((annotation) => ({ ...annotation, source })),
    );
  }, [coding, code]);
  return (
    <section className={styles.quotes} aria-label={t('coding.quotes')}>
      <div className={styles.heading}>
        <h2>{t('coding.quotesOf', { count: quotes.length, code: code.name })}</h2>
        {code.description && <Hint>{code.description}</Hint>}
      </div>
      <Virtuoso
        data={quotes}
        itemContent={(_at, { source, start, end, memo }) => (
          <div className={styles.quote}>
            <blockquote dir="auto" style={{ borderColor: colour }}>
              {shorten(source.text.slice(start, end), LONGEST_QUOTE)}
            </blockquote>
            {memo && <Hint>{memo}</Hint>}
            <LinkButton onClick={() => onOpen(source.id, start)}>{source.title || source.id}</LinkButton>
          </div>
        )}
      />
    </section>
  );
}
