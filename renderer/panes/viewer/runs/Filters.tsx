import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ListedStatus, type RunPage, type RunQuery } from '../../../../shared/domain/run-list.ts';
import { useSession } from '../../../sessions/sessions.ts';
import { CheckField, Input, Select } from '../../../ui/Field.tsx';
import styles from './Runs.module.css';

export type Filter = Omit<RunQuery, 'limit' | 'cursor'>;

const MAX_SEARCH_LENGTH = 500;
const FACETS = { status: StatusOption, machine: Option, session: SessionOption };

interface FiltersProps {
  filter: Filter;
  facets: RunPage['facets'] | undefined;
  onChange: (filter: Filter) => void;
}

export function Filters({ filter, facets, onChange }: FiltersProps): ReactNode {
  const { t } = useTranslation();
  return (
    <search className={styles.filters}>
      <Input
        type="search"
        aria-label={t('runs.search')}
        placeholder={t('runs.search')}
        maxLength={MAX_SEARCH_LENGTH}
        value={filter.search ?? ''}
        onChange={({ target }) => onChange({ ...filter, search: target.value || undefined })}
      />
      {(['status', 'machine', 'session'] as const).map((name) => {
        const FacetOption = FACETS[name];
        const chosen = filter[name];
        const counted = facets?.[name] ?? [];
        const listed = chosen === undefined || counted.some(({ value }) => value === chosen);
        return (
          <Select
            key={name}
            aria-label={t(`runs.facet.${name}`)}
            value={chosen ?? ''}
            onChange={({ target }) => onChange({ ...filter, [name]: target.value || undefined })}
          >
            <option value="">{t(`runs.any.${name}`)}</option>
            {[...counted, ...(listed ? [] : [{ value: chosen, count: 0 }])].map((option) => (
              <FacetOption key={option.value} {...option} />
            ))}
          </Select>
        );
      })}
      <CheckField
        label={t('runs.all')}
        checked={filter.all === true}
        onChange={({ target }) => onChange({ ...filter, all: target.checked || undefined })}
      />
    </search>
  );
}

interface OptionProps {
  value: string;
  count: number;
  label?: string;
}

function Option({ value, count, label = value }: OptionProps): ReactNode {
  const { t } = useTranslation();
  return <option value={value}>{t('common.counted', { label, count })}</option>;
}

function StatusOption(option: OptionProps): ReactNode {
  const { t } = useTranslation();
  const status = ListedStatus.options.find((known) => known === option.value);
  return <Option {...option} label={status && t(`state.${status}`)} />;
}

function SessionOption(option: OptionProps): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useSession(option.value);
  return <Option {...option} label={data?.title || t(error ? 'runs.lostChat' : 'chat.untitled')} />;
}
