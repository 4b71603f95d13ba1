import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { SignInMethod } from '../../shared/domain/model.ts';
import { api } from '../host/connection.ts';
import { Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { ExternalLink } from '../ui/ExternalLink.tsx';
import { Form, SelectField, TextField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import styles from './Models.module.css';

export function ProviderSignIn({
  providerId,
  method,
  onDone,
}: {
  providerId: string;
  method: SignInMethod;
  onDone: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const [answers, setAnswers] = useState(() =>
    Object.fromEntries(method.prompts.map(({ key, options }) => [key, options?.[0]?.value ?? ''])),
  );
  const [code, setCode] = useState('');
  const waiting = useRef<AbortController>(null);
  const prompts = method.prompts.filter(
    ({ when }) => !when || (answers[when.key] === when.value) === (when.op === 'eq'),
  );
  const reference = { providerId, method: method.index };
  const finish = useMutation({
    mutationFn: () => {
      waiting.current = new AbortController();
      return api.models.finishSignIn(
        { ...reference, code: code || undefined },
        { signal: waiting.current.signal },
      );
    },
    onSuccess: onDone,
  });
  const begin = useMutation({
    mutationFn: () =>
      api.models.beginSignIn({
        ...reference,
        answers: Object.fromEntries(prompts.map(({ key }) => [key, answers[key] ?? ''])),
      }),
    onSuccess: ({ needsCode }) => (needsCode ? finish.reset() : finish.mutate()),
  });
  const { mutate: askForLink } = begin;
  useEffect(() => (method.prompts.length === 0 ? askForLink() : undefined), [method, askForLink]);
  useEffect(() => () => waiting.current?.abort(), []);
  const step = finish.isError ? undefined : begin.data;

  return (
    <Section title={method.label}>
      <Form onSubmit={() => (step ? finish.mutate() : begin.mutate())}>
        {!step &&
          prompts.map(({ key, message, placeholder, options }) => {
            const field = {
              label: message,
              value: answers[key],
              onChange: ({ target }: { target: { value: string } }) =>
                setAnswers({ ...answers, [key]: target.value }),
            };
            if (!options) return <TextField key={key} placeholder={placeholder} {...field} />;
            return (
              <SelectField key={key} {...field}>
                {options.map(({ label, value }) => (
                  <option key={value} value={value}>
                    {label}
                  </option>
                ))}
              </SelectField>
            );
          })}
        {step && (
          <>
            <p>{step.instructions}</p>
            <p className={styles.link}>
              <ExternalLink href={step.url}>{step.url}</ExternalLink>
            </p>
            <ButtonRow>
              <CopyButton label={t('models.copyLink')} text={step.url} />
            </ButtonRow>
          </>
        )}
        {step?.needsCode && (
          <TextField
            label={t('models.code')}
            required
            value={code}
            onChange={({ target }) => setCode(target.value)}
          />
        )}
        <ErrorNote error={begin.error ?? finish.error} />
        <ButtonRow>
          <Button type="submit" variant="primary" busy={begin.isPending || finish.isPending}>
            {finish.isPending ? t('models.waiting') : t(step ? 'signIn.submit' : 'models.getLink')}
          </Button>
          <Button onClick={onDone}>{t('common.cancel')}</Button>
        </ButtonRow>
      </Form>
    </Section>
  );
}
