import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { Appearance, Language, type Theme, ZOOM_STEPS } from '../../shared/domain/appearance.ts';
import { queries } from '../host/queries.ts';
import { Hint } from '../ui/Arrange.tsx';
import { SelectField } from '../ui/Field.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { useLook } from '../ui/theme.ts';
import styles from './Appearance.module.css';
import { savePreferences, usePreferences } from './preferences.ts';

function ownNameOf(language: string): string {
  const name =
    new Intl.DisplayNames(language, { type: 'language' }).of(language === 'zh' ? 'zh-Hans' : language) ??
    language;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function AppearanceSettings(): ReactNode {
  const { t, i18n } = useTranslation();
  const { error, refetch } = useQuery(queries.settings.get.queryOptions());
  const settings = usePreferences();
  const update = useMutation({ mutationFn: savePreferences });
  const shown = useLook(({ theme }) => theme);
  if (!settings) return <ErrorNote error={error} onRetry={refetch} />;

  const { shape } = Appearance;
  const window = (theme: Theme, variant = settings.themeVariant): ReactNode => (
    <span key={theme} className={styles.window} data-theme={theme} data-variant={variant}>
      {t('appearance.sample')}
    </span>
  );
  return (
    <>
      <ErrorNote error={update.error} />
      <SelectField
        label={t('appearance.language')}
        value={settings.language}
        onChange={({ target }) => update.mutate({ language: shape.language.parse(target.value) })}
      >
        <option value="system">{t('appearance.themes.system')}</option>
        {Language.options.map((language) => (
          <option key={language} value={language} lang={language}>
            {ownNameOf(language)}
          </option>
        ))}
      </SelectField>
      {i18n.resolvedLanguage !== 'en' && <Hint>{t('appearance.modelWritten')}</Hint>}
      <Choices
        legend={t('appearance.theme')}
        options={shape.theme.options}
        chosen={settings.theme}
        name={(theme) => t(`appearance.themes.${theme}`)}
        sample={(theme) => (theme === 'system' ? [window(settings.dayTheme), window('dark')] : window(theme))}
        onChoose={(theme) => update.mutate({ theme })}
      />
      {settings.theme === 'system' && (
        <Choices
          legend={t('appearance.dayTheme')}
          options={shape.dayTheme.options}
          chosen={settings.dayTheme}
          name={(theme) => t(`appearance.themes.${theme}`)}
          sample={(theme) => window(theme)}
          onChoose={(dayTheme) => update.mutate({ dayTheme })}
        />
      )}
      <Choices
        legend={t('appearance.variant')}
        options={shape.themeVariant.options}
        chosen={settings.themeVariant}
        name={(variant) => t(`appearance.variants.${variant}`)}
        sample={(variant) => window(shown, variant)}
        onChoose={(themeVariant) => update.mutate({ themeVariant })}
      />
      <Choices
        legend={t('appearance.accent')}
        options={shape.accent.options}
        chosen={settings.accent}
        name={(accent) => t(`appearance.accents.${accent}`)}
        sample={(accent) => <span className={styles.dot} data-accent={accent} />}
        onChoose={(accent) => update.mutate({ accent })}
      />
      <SelectField
        label={t('appearance.zoom')}
        value={settings.zoom}
        onChange={({ target }) => update.mutate({ zoom: Number(target.value) })}
      >
        {[...new Set([...ZOOM_STEPS, settings.zoom])].map((zoom) => (
          <option key={zoom} value={zoom}>
            {(zoom / 100).toLocaleString(i18n.language, { style: 'percent' })}
          </option>
        ))}
      </SelectField>
    </>
  );
}

interface ChoicesProps<Option> {
  legend: string;
  options: Option[];
  chosen: Option;
  name: (option: Option) => string;
  sample: (option: Option) => ReactNode;
  onChoose: (option: Option) => void;
}

function Choices<Option extends string>({
  legend,
  options,
  chosen,
  name,
  sample,
  onChoose,
}: ChoicesProps<Option>): ReactNode {
  const group = useId();
  return (
    <fieldset className={styles.choices}>
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option} className={styles.choice}>
          <input type="radio" name={group} checked={option === chosen} onChange={() => onChoose(option)} />
          <span className={styles.sample} aria-hidden>
            {sample(option)}
          </span>
          {name(option)}
        </label>
      ))}
    </fieldset>
  );
}
