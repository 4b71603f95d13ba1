import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ExportPreview } from '../../shared/domain/exchange.ts';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Disclosure, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatBytes } from '../ui/format.ts';
import { Note, ProblemText } from '../ui/Note.tsx';

const FIRST_ITEMS = 20;

export function Preview({ leaving, withheld, cautions, runs, bytes }: ExportPreview): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Section title={t('export.leaving')}>
        <Hint>{t('export.total', { count: runs, size: formatBytes(bytes) })}</Hint>
        {leaving.map((group) => (
          <Group key={group.part} name={t(`export.part.${group.part}`)} group={group} />
        ))}
      </Section>
      <Section title={t('export.withheld')}>
        {withheld.length === 0 && <Hint>{t('export.nothingWithheld')}</Hint>}
        {withheld.map((group) => (
          <Group key={group.reason} name={t(`export.reason.${group.reason}`)} group={group} />
        ))}
      </Section>
      {cautions.length > 0 && (
        <Note tone="warning">
          <ShortList items={cautions}>{(problem) => <ProblemText problem={problem} />}</ShortList>
        </Note>
      )}
    </>
  );
}

function Group({
  name,
  group,
}: {
  name: string;
  group: Omit<ExportPreview['leaving'][number], 'part'>;
}): ReactNode {
  const { t } = useTranslation();
  const { count, bytes, items } = group;
  const label = [t('common.counted', { label: name, count }), bytes > 0 && formatBytes(bytes)];
  return (
    <Disclosure label={label.filter(Boolean).join(' · ')}>
      <ShortList items={items} first={FIRST_ITEMS}>
        {(item) => (
          <Inline>
            {item.name} {item.size > 0 && <Quiet>{formatBytes(item.size)}</Quiet>}
          </Inline>
        )}
      </ShortList>
      {count > items.length && <Hint>{t('sidebar.omitted', { count: count - items.length })}</Hint>}
    </Disclosure>
  );
}
