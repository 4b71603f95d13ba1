import i18next, { type ResourceKey } from 'i18next';
import { initReactI18next } from 'react-i18next';
import { type Appearance, Language } from '../../shared/domain/appearance.ts';
import en from './en.json';

declare module 'i18next' {
  interface CustomTypeOptions {
    enableSelector: false;
    resources: { translation: typeof en };
  }
}

/** For the screens that come before the settings. */
const LAST_CHOICE = 'benchtop.language';
const OTHERS = import.meta.glob<ResourceKey>(['./*.json', '!./en.json'], { import: 'default' });

let latest: string | undefined;

/** The first of the system's languages that we have, with its region, which decides how dates and numbers are written. */
function localeFor(choice: string, wanted: readonly string[]): string {
  const isUsable = (language: string): boolean =>
    choice === 'system' ? Language.safeParse(language).success : language === choice;
  // With no locale set, Chromium on Linux says `en-US@posix`, which `Intl` refuses.
  const found = wanted.find((locale) => isUsable(languageOf(locale)))?.split('@')[0];
  return found ?? (Language.safeParse(choice).success ? choice : 'en');
}

function languageOf(locale: string): string {
  return locale.split('-')[0] ?? locale;
}

/** Only the language that is shown is fetched. */
export async function showLanguage(choice: Appearance['language']): Promise<void> {
  const locale = (latest = localeFor(choice, navigator.languages));
  const language = languageOf(locale);
  localStorage.setItem(LAST_CHOICE, choice);
  const strings = await OTHERS[`./${language}.json`]?.();
  if (strings) i18next.addResourceBundle(language, 'translation', strings);
  if (locale !== latest || locale === i18next.language) return;
  document.documentElement.lang = locale;
  await i18next.changeLanguage(locale);
}

/** It starts in English, which also stands in if the language cannot be fetched. */
export function setUpTranslation(): Promise<void> {
  void i18next.use(initReactI18next).init({
    lng: 'en',
    fallbackLng: 'en',
    resources: { en: { translation: en } },
    initAsync: false,
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  });
  return showLanguage(Language.safeParse(localStorage.getItem(LAST_CHOICE)).data ?? 'system');
}
