import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { providerOf } from '../../shared/domain/model.ts';
import type { Settings } from '../../shared/domain/settings.ts';
import { queries } from '../host/queries.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import styles from './Investigations.module.css';

/** Each with how many of the stored unit make the one that is shown. */
const WHOLE_NUMBERS = [
  ['investigationFeedbackSeconds', 60],
  ['investigationIterationSeconds', 60],
  ['investigationCommandSeconds', 60],
  ['investigationCommandMegabytes', 1024],
  ['maxInvestigations', 1],
] as const;

/** The settings that hold for every investigation. */
export function Limits(): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.settings.get.queryOptions());
  const models = useQuery(queries.models.list.queryOptions()).data;
  const agents = useQuery(queries.agents.list.queryOptions()).data;
  const [typed, setTyped] = useState<Record<string, string>>({});
  const save = useMutation(
    queries.settings.update.mutationOptions({ onSuccess: () => query.refetch().then(() => setTyped({})) }),
  );
  const settings = query.data;
  if (!settings) return <Pending query={query} />;

  const providers = new Set([
    ...Object.keys(settings.investigationProviderBudgets),
    ...(models?.models.map(({ id }) => providerOf(id)) ?? []),
    ...(agents?.filter(({ installed, origin }) => installed && origin !== 'bundled').map(({ id }) => id) ??
      []),
  ]);
  const valueOf = (name: string, stored: number | null | undefined): string =>
    typed[name] ?? String(stored ?? '');
  const daily = valueOf('daily', settings.investigationDailyBudget);
  const budgets = [...providers].map(
    (id) => [id, valueOf(`of ${id}`, settings.investigationProviderBudgets[id])] as const,
  );
  const submit = (): void => {
    const changes: Partial<Settings> = {
      investigationDailyBudget: daily === '' ? null : Number(daily),
      investigationProviderBudgets: Object.fromEntries(
        budgets.flatMap(([id, value]) => (value ? [[id, Number(value)]] : [])),
      ),
    };
    for (const [name, unit] of WHOLE_NUMBERS) {
      if (name in typed) changes[name] = Math.round(Number(typed[name]) * unit);
    }
    save.mutate(changes);
  };
  const field = (name: string, label: string, value: string, isOptional = false): ReactNode => (
    <TextField
      key={name}
      type="number"
      min={0.01}
      step="any"
      label={label}
      value={value}
      required={!isOptional}
      placeholder={isOptional ? t('investigations.form.noBudget') : undefined}
      onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
    />
  );
  return (
    <Form onSubmit={submit}>
      <Hint>{t('investigations.limits.budgets')}</Hint>
      <div className={styles.limits}>
        {field('daily', t('investigations.limits.daily'), daily, true)}
        {budgets.map(([provider, value]) =>
          field(`of ${provider}`, t('investigations.limits.provider', { provider }), value, true),
        )}
      </div>
      <div className={styles.limits}>
        {WHOLE_NUMBERS.map(([name, unit]) =>
          field(
            name,
            t(`investigations.limits.${name}`),
            valueOf(name, Number((settings[name] / unit).toFixed(2))),
          ),
        )}
      </div>
      <ErrorNote error={save.error} />
      <ButtonRow>
        <Button type="submit" busy={save.isPending} disabled={Object.keys(typed).length === 0}>
          {t('investigations.limits.save')}
        </Button>
      </ButtonRow>
    </Form>
  );
}
