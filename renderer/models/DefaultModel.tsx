import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { ErrorNote, Note, ProblemNote } from '../ui/Note.tsx';
import { ModelPicker } from './ModelPicker.tsx';

export function DefaultModel(): ReactNode {
  const { t } = useTranslation();
  const model = useQuery(queries.models.list.queryOptions()).data?.defaultModel;
  const test = useMutation(queries.models.test.mutationOptions());
  const choose = useMutation(queries.models.setDefault.mutationOptions({ onSuccess: () => test.reset() }));
  const result = test.data;
  return (
    <Section title={t('models.default')}>
      {!model && <Hint>{t('models.defaultHint')}</Hint>}
      <ButtonRow>
        <ModelPicker
          variant={model ? 'plain' : 'primary'}
          value={model}
          onChoose={(id) => choose.mutate({ model: id })}
        />
        {model && (
          <Button busy={test.isPending} onClick={() => test.mutate({ model })}>
            {t(test.isPending ? 'models.testing' : 'models.test')}
          </Button>
        )}
      </ButtonRow>
      <ErrorNote error={choose.error ?? test.error} />
      {result && (
        <Note tone={result.ok ? 'good' : 'warning'}>
          <p>
            {t(result.streams ? 'models.streams' : 'models.noStream')}{' '}
            {t(result.callsTools ? 'models.callsTools' : 'models.noTools')}
          </p>
        </Note>
      )}
      {result?.problem && <ProblemNote problem={result.problem} />}
    </Section>
  );
}
