import { useQueries } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  type FormField,
  type FormKind,
  formOf,
  inWords,
  isList,
  LISTED_KINDS,
  valueOf,
} from '../../shared/domain/study-forms.ts';
import type { RecordCard } from '../../shared/domain/study.ts';
import { capitalised } from '../../shared/wording.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Disclosure } from '../ui/Facts.tsx';
import { CheckField, SelectField, TextAreaField, TextField } from '../ui/Field.tsx';
import styles from './Study.module.css';
import { captionOf, translated } from './wording.ts';

/** In a longer form, what is optional is folded away. */
const SHORT_FORM = 5;
const MAX_OFFERED = 200;

interface RecordDialogProps {
  projectId: string;
  kind: FormKind;
  /** The one to correct. */
  card: RecordCard | undefined;
  onClose: () => void;
}

export function RecordDialog({ projectId, kind, card, onClose }: RecordDialogProps): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const form = formOf(kind);
  const fields = Object.fromEntries(
    form.flatMap(([name, field]) => (typed[name] === undefined ? [] : [[name, valueOf(field, typed[name])]])),
  );
  const isFolded = ([name, { required }]: [string, FormField]): boolean =>
    form.length > SHORT_FORM && !required && !(card && name === 'notes');
  const input = ([name, field]: [string, FormField]): ReactNode => (
    <FieldInput
      key={name}
      projectId={projectId}
      field={field}
      label={captionOf(name)}
      text={typed[name] ?? card?.fields[name] ?? ''}
      onChange={(text) => setTyped({ ...typed, [name]: text })}
    />
  );
  return (
    <ActionDialog
      title={t(card ? 'study.correctTitle' : 'study.addTitle', { kind: translated(inWords(kind)) })}
      confirm={t('study.record')}
      action={() => api.study.enter({ projectId, kind, id: card?.id, fields })}
      onClose={onClose}
    >
      {card && <Hint>{t('study.correctHint')}</Hint>}
      {form.filter((each) => !isFolded(each)).map(input)}
      {form.some(isFolded) && (
        <Disclosure label={t('study.moreFields')}>
          <Stack>{form.filter(isFolded).map(input)}</Stack>
        </Disclosure>
      )}
    </ActionDialog>
  );
}

interface FieldInputProps {
  projectId: string;
  field: FormField;
  label: string;
  text: string;
  onChange: (text: string) => void;
}

function FieldInput({ projectId, field, label, text, onChange }: FieldInputProps): ReactNode {
  const { t } = useTranslation();
  const { shape, hint, required, names, choices = shape === 'yesNo' ? ['yes', 'no'] : undefined } = field;
  const cards = useQueries({
    queries: LISTED_KINDS.filter((kind) => names?.includes(kind)).map((kind) =>
      queries.study.records.queryOptions({ input: { projectId, kind } }),
    ),
  }).flatMap(({ data = [] }) => data);
  const chosen = text.split('\n').filter(Boolean);
  const named = cards
    .filter(({ id }, position) => position < MAX_OFFERED || chosen.includes(id))
    .map(({ id, headline, status }) => ({
      value: id,
      name: status ? `${headline} (${translated(status)})` : headline,
    }));
  const options = choices?.map((value) => ({ value, name: captionOf(value) })) ?? named;

  if (shape === 'ids') {
    return (
      <fieldset className={styles.links}>
        <legend>{label}</legend>
        {options.length === 0 && <Hint>{t('study.noRecords')}</Hint>}
        {options.map(({ value, name }) => (
          <CheckField
            key={value}
            label={name}
            checked={chosen.includes(value)}
            onChange={({ target }) =>
              onChange((target.checked ? [...chosen, value] : chosen.filter((id) => id !== value)).join('\n'))
            }
          />
        ))}
      </fieldset>
    );
  }
  const control = {
    label,
    required,
    value: text,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  if (choices ?? names) {
    return (
      <SelectField {...control}>
        <option value="">{t('study.choose')}</option>
        {options.map(({ value, name }) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </SelectField>
    );
  }
  const placeholder = capitalised(
    [hint && translated(hint), isList(field) && t('study.oneOnEachLine')].filter(Boolean).join(', '),
  );
  if (shape === 'prose' || isList(field)) return <TextAreaField {...control} placeholder={placeholder} />;
  return <TextField {...control} hint={placeholder} />;
}
