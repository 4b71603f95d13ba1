import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { newId } from '../../shared/domain/common.ts';
import { type Machine, RESOURCES_OF } from '../../shared/domain/machine.ts';
import { api } from '../host/connection.ts';
import { Hint, PageHeader, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Disclosure } from '../ui/Facts.tsx';
import { Form, SelectField, TextAreaField, TextField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { ApprovalDialog } from './ApprovalDialog.tsx';
import styles from './Compute.module.css';
import { type JobForm, requestOf, useJobForms } from './job-form.ts';
import { ResourceFieldset } from './ResourceFieldset.tsx';

interface NewJobProps {
  projectId: string;
  machines: Machine[];
  onSubmitted: (jobId: string) => void;
}

export function NewJob({ projectId, machines, onSubmitted }: NewJobProps): ReactNode {
  const { t } = useTranslation();
  const form = useJobForms((forms) => forms[projectId]) ?? {};
  const machine = machines.find(({ name }) => name === form.machine) ?? machines[0];
  const drafting = useMutation({
    async mutationFn(target: Machine) {
      const request = { ...requestOf(form, target), projectId };
      return { request: { ...request, jobId: newId('job') }, plan: await api.jobs.plan(request) };
    },
  });
  if (!machine) return null;

  const change = (changes: JobForm): void => {
    drafting.reset();
    useJobForms.setState({ [projectId]: { ...form, ...changes } });
  };
  const lines = (name: 'command' | 'inputs' | 'grid' | 'exclude'): ReactNode => (
    <div className={styles.code}>
      <TextAreaField
        label={t(`compute.form.${name}`)}
        placeholder={t(`compute.example.${name}`)}
        rows={name === 'exclude' ? 1 : 2}
        spellCheck={false}
        value={form[name] ?? ''}
        onChange={({ target }) => change({ [name]: target.value })}
      />
    </div>
  );
  const draft = drafting.data;
  return (
    <Stack>
      <PageHeader title={t('compute.form.title')} />
      <Form onSubmit={() => drafting.mutate(machine)}>
        <SelectField
          label={t('compute.form.machine')}
          value={machine.name}
          onChange={({ target }) => change({ machine: target.value })}
        >
          {machines.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
        {lines('command')}
        {lines('inputs')}
        <Hint>{t('compute.form.inputsHint')}</Hint>
        {lines('grid')}
        <ResourceFieldset
          names={RESOURCES_OF[machine.backend]}
          machine={machine}
          fields={form.resources ?? {}}
          onChange={(resources) => change({ resources })}
        />
        <Disclosure label={t('compute.form.safeguards')}>
          <Stack>
            {lines('exclude')}
            <TextField
              type="number"
              min={0}
              step="any"
              label={t('compute.form.maxCost')}
              value={form.maxCost ?? ''}
              onChange={({ target }) => change({ maxCost: target.value })}
            />
          </Stack>
        </Disclosure>
        <ErrorNote error={drafting.error} />
        <ButtonRow>
          <Button type="submit" variant="primary" busy={drafting.isPending} disabled={!form.command?.trim()}>
            {t('compute.form.review')}
          </Button>
        </ButtonRow>
      </Form>
      {draft && (
        <ApprovalDialog
          plan={draft.plan}
          start={async (restricted) => {
            const job = await api.jobs.submit({
              ...draft.request,
              approved: draft.plan.digest,
              restricted,
              mayAsk: true,
            });
            onSubmitted(job.id);
          }}
          onClose={drafting.reset}
        />
      )}
    </Stack>
  );
}
