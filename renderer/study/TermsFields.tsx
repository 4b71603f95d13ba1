import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type Profile, PROFILES, REQUIRED_STAGES, STAGES } from '../../shared/domain/study-profiles.ts';
import type { StudyTerms } from '../../shared/domain/study.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Disclosure } from '../ui/Facts.tsx';
import { CheckField, SelectField, TextAreaField, TextField } from '../ui/Field.tsx';
import { formatList } from '../ui/format.ts';
import styles from './Study.module.css';

export function TermsFields({
  terms,
  onChange,
}: {
  terms: StudyTerms;
  onChange: (terms: StudyTerms) => void;
}): ReactNode {
  const { t } = useTranslation();
  const { title, question, profile = 'standard', notRequested = [] } = terms;
  const required = STAGES.filter(
    (stage) => REQUIRED_STAGES[profile].includes(stage) && !notRequested.includes(stage),
  );
  return (
    <>
      <TextField
        required
        label={t('study.form.title')}
        value={title}
        onChange={({ target }) => onChange({ ...terms, title: target.value })}
      />
      <TextAreaField
        required
        label={t('study.form.question')}
        value={question}
        onChange={({ target }) => onChange({ ...terms, question: target.value })}
      />
      <SelectField
        label={t('study.form.profile')}
        value={profile}
        onChange={({ target }) => onChange({ ...terms, profile: target.value as Profile })}
      >
        {PROFILES.map((name) => (
          <option key={name} value={name}>
            {t(`study.profiles.${name}`)}
          </option>
        ))}
      </SelectField>
      <Hint>
        {t('study.form.requires', {
          stages: formatList(required.map((stage) => t(`study.stages.${stage}`))),
        })}
      </Hint>
      <Disclosure label={t('study.form.leaveOut')} startsOpen={notRequested.length > 0}>
        <div className={styles.choices}>
          {STAGES.map((stage) => (
            <CheckField
              key={stage}
              label={t(`study.stages.${stage}`)}
              checked={notRequested.includes(stage)}
              onChange={({ target }) =>
                onChange({
                  ...terms,
                  notRequested: STAGES.filter((each) =>
                    each === stage ? target.checked : notRequested.includes(each),
                  ),
                })
              }
            />
          ))}
        </div>
      </Disclosure>
    </>
  );
}
