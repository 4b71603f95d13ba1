import { z } from 'zod';

/** Each layer is in every request to the model, so it is kept to about 8,000 tokens. */
export const MAX_MEMORY_LENGTH = 32_000;
const MAX_NOTE_LENGTH = 1000;

export const Layer = z.enum(['global', 'project']);
export type Layer = z.infer<typeof Layer>;

export const Memory = z.object({ text: z.string(), enabled: z.boolean(), file: z.string() });
export type Memory = z.infer<typeof Memory>;

/** One line of a list, however it was typed. */
export const Note = z
  .string()
  .overwrite((text) =>
    text
      .replaceAll(/\s+/g, ' ')
      .trim()
      .replace(/^[-*] /, ''),
  )
  .min(1)
  .max(MAX_NOTE_LENGTH);

function isLineOf(note: string, line: string): boolean {
  return line.trim().replace(/^[-*]\s+/, '') === note;
}

export function hasNote(text: string, note: string): boolean {
  return text.split('\n').some((line) => isLineOf(note, line));
}

export function withNote(text: string, note: string): string {
  return hasNote(text, note) ? text : `${text.trimEnd()}${text.trim() && '\n'}- ${note}\n`;
}

export function withoutNote(text: string, note: string): string {
  return text
    .split('\n')
    .filter((line) => !isLineOf(note, line))
    .join('\n');
}
