import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { BrowserMode } from '../../shared/domain/browser.ts';
import { api } from '../host/connection.ts';
import { queries } from '../host/queries.ts';
import { activeProject } from '../projects/projects.ts';
import { ActionDialog } from '../ui/ActionDialog.tsx';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { ErrorNote, Note, Sentence } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { openBrowser } from './browsing.ts';

export function BrowserSettings(): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.settings.get.queryOptions());
  const update = useMutation(queries.settings.update.mutationOptions());
  const [isForgetting, setForgetting] = useState(false);
  const settings = query.data;
  if (!settings) return <Pending query={query} />;

  const mode = settings.browserMode;
  const project = activeProject();
  const place = mode === 'chrome' ? 'browserDataFolder' : 'browserPath';
  const about = <Sentence text={t(`browser.settings.about.${mode}`)} />;
  return (
    <Stack>
      <Hint>{t('browser.settings.hint')}</Hint>
      <SelectField
        label={t('browser.settings.mode')}
        value={mode}
        onChange={({ target }) => update.mutate({ browserMode: BrowserMode.parse(target.value) })}
      >
        {BrowserMode.options.map((each) => (
          <option key={each} value={each}>
            {t(`browser.settings.modes.${each}`)}
          </option>
        ))}
      </SelectField>
      {mode === 'chrome' ? (
        <Note tone="warning">
          <p>{about}</p>
        </Note>
      ) : (
        <Hint>{about}</Hint>
      )}
      {mode === 'profile' && (
        <ButtonRow>
          {project && <Button onClick={() => openBrowser(project.id)}>{t('browser.settings.signIn')}</Button>}
          <Button onClick={() => setForgetting(true)}>{t('browser.settings.forget')}</Button>
        </ButtonRow>
      )}
      {mode !== 'off' &&
        ([place, 'browserWaitSeconds', 'browserIdleSeconds'] as const).map((name) => (
          <TextField
            key={`${name} ${settings[name]}`}
            type={name === place ? 'text' : 'number'}
            label={t(`browser.settings.${name}`)}
            placeholder={t('browser.settings.usual')}
            defaultValue={settings[name] ?? ''}
            onBlur={({ target: { value } }) =>
              update.mutate({ [name]: name === place ? value.trim() || null : Number(value) })
            }
            onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          />
        ))}
      <ErrorNote error={update.error} />
      {isForgetting && (
        <ActionDialog
          title={t('browser.settings.forgetTitle')}
          confirm={t('browser.settings.forgetConfirm')}
          danger
          action={() => api.browser.forget()}
          onClose={() => setForgetting(false)}
        >
          <p>{t('browser.settings.forgetHint')}</p>
        </ActionDialog>
      )}
    </Stack>
  );
}
