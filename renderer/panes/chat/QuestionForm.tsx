import { useMutation } from '@tanstack/react-query';
import { memo, type ReactNode, useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type Answers,
  otherFieldOf,
  partsOf,
  type Question,
  type QuestionField,
} from '../../../shared/domain/question.ts';
import { queries } from '../../host/queries.ts';
import { summonFocused } from '../../layout/commands.ts';
import { Button, ButtonRow } from '../../ui/Button.tsx';
import { CheckField, Input, TextField } from '../../ui/Field.tsx';
import { ErrorNote } from '../../ui/Note.tsx';
import styles from './Chat.module.css';

/** By the key of the field: the options that are ticked, or the one text that is typed. */
type Filled = Record<string, string[]>;

function answersOf({ fields }: Question, filled: Filled): Answers {
  return Object.fromEntries(
    fields.flatMap(({ key, type }) => {
      const [first] = filled[key] ?? [];
      if (!first?.trim()) return [];
      const [text, number] = [first, Number(first)];
      const values = {
        text,
        number,
        integer: number,
        boolean: first === 'yes',
        choice: text,
        choices: filled[key],
      };
      return [[key, values[type] ?? text]];
    }),
  );
}

export const QuestionForm = memo(function QuestionForm({ question }: { question: Question }) {
  const { t } = useTranslation();
  const [filled, setFilled] = useState<Filled>({});
  const reply = useMutation(queries.questions.answer.mutationOptions({ onMutate: () => summonFocused() }));
  const answers = answersOf(question, filled);
  const isSettled = reply.isPending || reply.isSuccess;
  const isBlank = question.fields.length > 0 && Object.keys(answers).length === 0;
  return (
    <form
      className={styles.approval}
      aria-label={t('activity.asking')}
      onSubmit={(event) => {
        event.preventDefault();
        reply.mutate({ questionId: question.id, answers });
      }}
    >
      <header>{t('chat.question.title')}</header>
      <div className={styles.question}>
        {question.message && <p>{question.message}</p>}
        {partsOf(question).map((field) => (
          <Part
            key={field.key}
            field={field}
            other={otherFieldOf(question, field)}
            filled={filled}
            onFill={(change) => setFilled({ ...filled, ...change })}
          />
        ))}
      </div>
      <ErrorNote error={reply.error} />
      <ButtonRow>
        <Button type="submit" variant="primary" disabled={isSettled || isBlank}>
          {t('chat.question.answer')}
        </Button>
        <Button disabled={isSettled} onClick={() => reply.mutate({ questionId: question.id, answers: null })}>
          {t('chat.question.decline')}
        </Button>
      </ButtonRow>
    </form>
  );
});

interface PartProps {
  field: QuestionField;
  other: QuestionField | undefined;
  filled: Filled;
  onFill: (change: Filled) => void;
}

function Part({ field, other, filled, onFill }: PartProps): ReactNode {
  const { t } = useTranslation();
  const group = useId();
  const { key, type, label, description, required } = field;
  const given = filled[key] ?? [];
  if (type === 'text' || type === 'number' || type === 'integer') {
    return (
      <TextField
        label={label}
        hint={description}
        required={required}
        type={type === 'text' ? 'text' : 'number'}
        step={type === 'number' ? 'any' : undefined}
        value={given[0] ?? ''}
        onChange={({ target }) => onFill({ [key]: [target.value] })}
      />
    );
  }
  const isSingle = type !== 'choices';
  const truths = (['yes', 'no'] as const).map((id) => ({ id, name: t(`chat.question.${id}`) }));
  const options: QuestionField['options'] = type === 'boolean' ? truths : field.options;
  const toggled = (id: string): string[] =>
    given.includes(id) ? given.filter((each) => each !== id) : [...given, id];
  return (
    <fieldset>
      <legend>{description ?? label}</legend>
      {options.map(({ id, name, description: hint }) => (
        <CheckField
          key={id}
          type={isSingle ? 'radio' : 'checkbox'}
          name={group}
          label={name}
          hint={hint}
          required={required && isSingle}
          checked={given.includes(id)}
          onChange={() =>
            onFill(isSingle ? { [key]: [id], ...(other && { [other.key]: [] }) } : { [key]: toggled(id) })
          }
        />
      ))}
      {other && (
        <Input
          aria-label={t('chat.question.other')}
          placeholder={t('chat.question.other')}
          value={filled[other.key]?.[0] ?? ''}
          onChange={({ target }) => onFill({ [other.key]: [target.value], ...(isSingle && { [key]: [] }) })}
        />
      )}
    </fieldset>
  );
}
