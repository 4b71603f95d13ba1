import { messageOf, Problem } from '../problems/problem.ts';
import { shorten } from '../wording.ts';
import { type FormatId, FORMATS } from './formats.ts';

/** What is wrong with a file, from a parser that knows only its content. The message is a clause. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
}

/** A file is sound, but beyond a limit. The message is the limit, such as "50,000 columns". */
export class LimitError extends Error {
  override readonly name = 'LimitError';
}

const MAX_DETAIL = 200;
const MAX_QUOTED = 40;

/** Explains whatever a parser of ours or a library threw. */
export function explainFormatError(error: unknown, path: string, format: FormatId): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof LimitError) return new Problem('readerLimit', { path, limit: error.message });
  const detail = messageOf(error)
    .slice(0, MAX_DETAIL)
    .replace(/[.\s]+$/, '');
  return new Problem('fileMalformed', { path, format: FORMATS[format].label, detail });
}

export function quoted(text: string): string {
  return `"${shorten(text.trim(), MAX_QUOTED)}"`;
}
