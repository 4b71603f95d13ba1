import { t } from 'i18next';
import { inWords } from '../../shared/domain/study-forms.ts';
import { capitalised } from '../../shared/wording.ts';

/** The forms' words are the command line's too, so they are written in English there, and are their own keys. */
export function translated(english: string): string {
  return t(`study.words.${english}`, { defaultValue: english });
}

/** For the name of a field or a kind of record, or one of a field's choices. */
export function captionOf(name: string): string {
  return capitalised(translated(inWords(name)));
}
