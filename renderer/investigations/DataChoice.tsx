import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Upload, X } from 'lucide-react';
import { type ReactNode, useId, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { addOnce } from '../files/adding.ts';
import { queries } from '../host/queries.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import styles from './Investigations.module.css';

interface DataChoiceProps {
  projectId: string;
  paths: string[];
  onChange: (change: (paths: string[]) => string[]) => void;
}

/** Files of the project, or from elsewhere, which are copied into `data/`. What is left typed in the field counts too. */
export function DataChoice({ projectId, paths, onChange }: DataChoiceProps): ReactNode {
  const { t } = useTranslation();
  const listId = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const found = useQuery(
    queries.files.find.queryOptions({
      input: { projectId, query: typed },
      placeholderData: keepPreviousData,
    }),
  ).data;
  const add = (path: string): void => {
    if (path.trim() !== '') onChange((chosen) => [...new Set([...chosen, path.trim()])]);
    setTyped('');
  };
  const upload = useMutation({
    async mutationFn(files: File[]) {
      for (const file of files) add(await addOnce(projectId, `data/${file.name}`, file));
    },
  });
  return (
    <div className={styles.data}>
      <div className={styles.withButton}>
        <TextField
          label={t('investigations.form.data')}
          placeholder={t('investigations.form.findData')}
          list={listId}
          value={typed}
          onChange={({ target: { value } }) =>
            found?.some(
              ({ path, kind }) => kind === 'file' && path === value && value.length > typed.length + 1,
            )
              ? add(value)
              : setTyped(value)
          }
          onBlur={() => add(typed)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            add(typed);
          }}
        />
        <Button icon={Upload} busy={upload.isPending} onClick={() => chooser.current?.click()}>
          {t('investigations.form.upload')}
        </Button>
      </div>
      <datalist id={listId}>
        {found?.map(({ path }) => (
          <option key={path}>{path}</option>
        ))}
      </datalist>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => upload.mutate([...(target.files ?? [])])}
      />
      {paths.length === 0 && <Hint>{t('investigations.form.noData')}</Hint>}
      <ButtonRow>
        {paths.map((path) => (
          <Button
            key={path}
            icon={X}
            className={styles.chip}
            aria-label={t('investigations.form.removeData', { path })}
            onClick={() => onChange((chosen) => chosen.filter((other) => other !== path))}
          >
            <span>{path}</span>
          </Button>
        ))}
      </ButtonRow>
      <ErrorNote error={upload.error} />
    </div>
  );
}
