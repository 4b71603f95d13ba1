import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TrackItem } from '../../../../../shared/domain/structures.ts';
import { shorten } from '../../../../../shared/wording.ts';
import { IconButton } from '../../../../ui/Button.tsx';
import { Fact, Facts } from '../../../../ui/Facts.tsx';
import { labelOf } from './items.ts';
import { formatLocus } from './locus.ts';
import styles from './Track.module.css';

const MAX_VALUE = 2000;

interface DetailsProps {
  item: TrackItem;
  /** What the format calls the item's number. */
  valueName: 'value' | 'quality' | 'score';
  onClose: () => void;
}

export function Details({ item, valueName, onClose }: DetailsProps): ReactNode {
  const { t } = useTranslation();
  const { chromosome, start, end, name, type, strand, value, blocks, coding, attributes = {} } = item;
  const codes = blocks && coding && coding.end > coding.start;
  return (
    <section className={styles.details} aria-label={t('track.details')} aria-live="polite">
      <header>
        <h3>{(name === '.' ? undefined : name) ?? (labelOf(item) || t('track.feature'))}</h3>
        <IconButton icon={X} label={t('common.close')} onClick={onClose} />
      </header>
      <Facts>
        <Fact label={t('track.position')}>{formatLocus(item)}</Fact>
        <Fact label={t('track.length')}>{t('track.bases', { count: end - start })}</Fact>
        {type && <Fact label={t('track.type')}>{type}</Fact>}
        {strand && (
          <Fact label={t('track.strand')}>{t(`track.kinds.${strand === '+' ? 'forward' : 'reverse'}`)}</Fact>
        )}
        {blocks && <Fact label={t('track.exons')}>{blocks.length}</Fact>}
        {codes && <Fact label={t('track.coding')}>{formatLocus({ chromosome, ...coding })}</Fact>}
        {value !== undefined && <Fact label={t(`track.${valueName}`)}>{value}</Fact>}
        {Object.entries(attributes).map(([key, text]) => (
          <Fact key={key} label={key}>
            {shorten(text, MAX_VALUE) || t('track.flag')}
          </Fact>
        ))}
      </Facts>
    </section>
  );
}
