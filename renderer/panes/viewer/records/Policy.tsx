import { useMutation, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { queries, queryClient } from '../../../host/queries.ts';
import { Hint, Section } from '../../../ui/Arrange.tsx';
import { Button, ButtonRow, IconButton } from '../../../ui/Button.tsx';
import { Inline, ShortList } from '../../../ui/Facts.tsx';
import { Form, TextField } from '../../../ui/Field.tsx';
import { ErrorNote, Sentence } from '../../../ui/Note.tsx';
import { Pending } from '../../../ui/Pending.tsx';

const MEGABYTE = 1024 * 1024;
const FIRST_PATTERNS = 20;

export function Policy({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  const options = queries.provenance.policy.queryOptions({ input: { projectId } });
  const policy = useQuery(options);
  const update = useMutation(
    queries.provenance.updatePolicy.mutationOptions({
      onSuccess: (saved) => queryClient.setQueryData(options.queryKey, saved),
    }),
  );
  if (!policy.data) return <Pending query={policy} />;
  const { restricted, maxStoredBytes } = policy.data;
  const add = (): void =>
    update.mutate(
      { projectId, restricted: [...new Set([...restricted, typed.trim()])] },
      { onSuccess: () => setTyped('') },
    );
  const limit = (field: HTMLInputElement): void => {
    if (field.value === field.defaultValue || !field.reportValidity()) return;
    update.mutate({ projectId, maxStoredBytes: Math.round(field.valueAsNumber * MEGABYTE) });
  };

  return (
    <Section title={t('policy.title')}>
      <Hint>
        <Sentence text={t('policy.hint')} />
      </Hint>
      <ErrorNote error={update.error} />
      {restricted.length > 0 && (
        <ShortList items={restricted} first={FIRST_PATTERNS}>
          {(pattern) => (
            <Inline>
              <code>{pattern}</code>
              <IconButton
                icon={X}
                label={t('policy.remove', { pattern })}
                disabled={update.isPending}
                onClick={() =>
                  update.mutate({ projectId, restricted: restricted.filter((other) => other !== pattern) })
                }
              />
            </Inline>
          )}
        </ShortList>
      )}
      <Form onSubmit={add}>
        <TextField
          label={t('policy.path')}
          hint={t('policy.pathHint')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <ButtonRow>
          <Button type="submit" disabled={typed.trim() === ''}>
            {t('policy.add')}
          </Button>
        </ButtonRow>
      </Form>
      <TextField
        key={maxStoredBytes}
        type="number"
        min={0}
        step="any"
        required
        label={t('policy.limit')}
        hint={t('policy.limitHint')}
        defaultValue={maxStoredBytes / MEGABYTE}
        onBlur={({ target }) => limit(target)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
    </Section>
  );
}
