import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import type { Entrant } from '../../shared/domain/comparison.ts';
import {
  DEFAULT_HOURS,
  DEFAULT_ITERATIONS,
  MAX_HOURS,
  MAX_ITERATIONS,
} from '../../shared/domain/investigation.ts';
import { AgentFields } from '../agent/AgentFields.tsx';
import { queries } from '../host/queries.ts';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { CheckField, Form, TextAreaField, TextField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { DataChoice } from './DataChoice.tsx';
import styles from './Investigations.module.css';

/** The unsent question, by project. It outlasts a look at another investigation. */
const useQuestions = create<Record<string, string>>(() => ({}));

const FIRST_CHOICES = {
  iterations: String(DEFAULT_ITERATIONS),
  hours: String(DEFAULT_HOURS),
  budget: '',
  pauses: false,
  network: false,
  confirmed: false,
};

export function NewInvestigation({
  projectId,
  onStarted,
}: {
  projectId: string;
  onStarted: (id: string) => void;
}): ReactNode {
  const { t } = useTranslation();
  const question = useQuestions((questions) => questions[projectId] ?? '');
  const agents = useQuery(queries.agents.list.queryOptions());
  const [data, setData] = useState<string[]>([]);
  const [chosen, setChosen] = useState<Entrant>();
  const [choices, setChoices] = useState(FIRST_CHOICES);
  const start = useMutation(
    queries.investigations.start.mutationOptions({
      onSuccess({ id }) {
        useQuestions.setState({ [projectId]: '' });
        onStarted(id);
      },
    }),
  );
  if (!agents.data) return <Pending query={agents} />;

  const worker = chosen ?? { agent: agents.data.find(({ installed }) => installed)?.id ?? '' };
  const { iterations, hours, budget, pauses, network, confirmed } = choices;
  const submit = (): void =>
    start.mutate({
      ...worker,
      projectId,
      question,
      data,
      network,
      confirmed,
      maxIterations: Number(iterations),
      hours: Number(hours),
      budget: budget === '' ? null : Number(budget),
      mode: pauses ? 'coinvestigate' : 'autonomous',
    });
  const numberField = (name: 'iterations' | 'hours' | 'budget', bounds: object): ReactNode => (
    <TextField
      type="number"
      label={t(`investigations.form.${name}`)}
      value={choices[name]}
      onChange={({ target }) => setChoices({ ...choices, [name]: target.value })}
      {...bounds}
    />
  );
  return (
    <Form onSubmit={submit}>
      <TextAreaField
        label={t('investigations.form.question')}
        placeholder={t('investigations.form.example')}
        rows={3}
        value={question}
        onChange={({ target }) => useQuestions.setState({ [projectId]: target.value })}
      />
      <DataChoice projectId={projectId} paths={data} onChange={setData} />
      <fieldset className={styles.worker}>
        <legend>{t('investigations.form.worker')}</legend>
        <AgentFields
          labels={{ agent: t('investigations.form.agent'), model: t('investigations.form.model') }}
          entrant={worker}
          agents={agents.data}
          onChange={setChosen}
        />
      </fieldset>
      <div className={styles.fields}>
        {numberField('iterations', { min: 1, max: MAX_ITERATIONS, required: true })}
        {numberField('budget', { min: 0.01, step: 'any', placeholder: t('investigations.form.noBudget') })}
        {numberField('hours', { min: 0.01, max: MAX_HOURS, step: 'any', required: true })}
      </div>
      {(['pauses', 'confirmed', 'network'] as const).map((name) => (
        <CheckField
          key={name}
          label={t(`investigations.form.${name}`)}
          checked={choices[name]}
          onChange={({ target }) => setChoices({ ...choices, [name]: target.checked })}
        />
      ))}
      <ErrorNote error={start.error} />
      <ButtonRow>
        <Button type="submit" variant="primary" busy={start.isPending} disabled={question.trim() === ''}>
          {t(confirmed ? 'investigations.form.start' : 'investigations.form.plan')}
        </Button>
      </ButtonRow>
    </Form>
  );
}
