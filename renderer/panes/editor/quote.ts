import { t } from 'i18next';

/** Beyond this, the place alone is given, and the agent reads the file. */
const MAX_QUOTED_LENGTH = 50_000;

interface Passage {
  path: string;
  first: number;
  last: number;
  text: string;
  language: string;
}

/** A passage as Markdown, in a fence that nothing in it can close. */
export function quoteOf({ path, first, last, text, language }: Passage): string {
  const place = t(first === last ? 'editor.quoteLine' : 'editor.quoteLines', { path, first, last });
  if (text.length > MAX_QUOTED_LENGTH) return `${place}\n\n`;
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return `${place}\n${fence}${language === 'plaintext' ? '' : language}\n${text.replace(/\n$/, '')}\n${fence}\n\n`;
}
