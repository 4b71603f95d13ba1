import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { Hint, Section, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { CheckField } from '../ui/Field.tsx';
import { ErrorNote, Note, Sentence } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';

export function ComputerSettings(): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.settings.get.queryOptions());
  const platform = useQuery(queries.system.about.queryOptions()).data?.platform;
  const check = useMutation(queries.computer.check.mutationOptions());
  const update = useMutation(
    queries.settings.update.mutationOptions({
      onSuccess: ({ computerUse }) => (computerUse ? check.mutate(undefined) : check.reset()),
    }),
  );
  if (!query.data) return <Pending query={query} />;
  const system = platform === 'darwin' || platform === 'win32' ? platform : 'linux';
  return (
    <Stack>
      <CheckField
        label={t('computer.allow')}
        hint={t('computer.allowHint')}
        checked={query.data.computerUse}
        onChange={({ target }) => update.mutate({ computerUse: target.checked })}
      />
      <Hint>{t('computer.barred')}</Hint>
      <ErrorNote error={update.error} />
      {query.data.computerUse && (
        <Section title={t('computer.needs')}>
          {(['first', 'second', 'java'] as const).map((step) => (
            <p key={step}>
              <Sentence text={t(`computer.steps.${system}.${step}`)} />
            </p>
          ))}
          <ButtonRow>
            <Button busy={check.isPending} onClick={() => check.mutate(undefined)}>
              {t('computer.check')}
            </Button>
          </ButtonRow>
          {check.data && (
            <Note tone={check.data.apps > 0 ? 'good' : 'warning'}>
              {t('computer.seen', { count: check.data.apps })}
            </Note>
          )}
          <ErrorNote error={check.error} />
        </Section>
      )}
    </Stack>
  );
}
