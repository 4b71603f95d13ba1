import { z } from 'zod';
import { ProblemReportSchema, Sha256 } from './common.ts';
import { Problem } from '../problems/problem.ts';
import { extensionOf } from './file-name.ts';

export const MAX_EDITED_BYTES = 5_000_000;

/** What a file has that its text in the editor does not. */
export const TextForm = z.object({
  byteOrderMark: z.boolean(),
  lineEnding: z.enum(['\n', '\r\n', '\r']).describe('The commonest one, which new lines get'),
});
export type TextForm = z.infer<typeof TextForm>;

export const TextFile = z.object({
  state: z.literal('text'),
  text: z.string().describe('Every line ends in \\n, whatever it ends in on disk'),
  sha256: Sha256,
  form: TextForm,
  locked: ProblemReportSchema.nullable().describe('Why it cannot be saved'),
});
export type TextFile = z.infer<typeof TextFile>;

export const FileOnDisk = z.discriminatedUnion('state', [
  TextFile,
  z.object({ state: z.enum(['binary', 'large']), size: z.int() }),
  z.object({ state: z.literal('missing') }),
]);
export type FileOnDisk = z.infer<typeof FileOnDisk>;

export const EditedText = z.object({
  text: z.string(),
  base: Sha256.nullable().describe('The version that was edited, or null for a file that does not exist'),
});
export type EditedText = z.infer<typeof EditedText>;

const SCRIPT_LANGUAGES = ['py', 'r', 'jl', 'sh', 'bash', 'zsh'] as const;
export type ScriptLanguage = (typeof SCRIPT_LANGUAGES)[number];

export function scriptLanguageOf(path: string): ScriptLanguage | undefined {
  return SCRIPT_LANGUAGES.find((extension) => extension === extensionOf(path));
}

export function textTooLarge(path: string): Problem {
  return new Problem('textTooLarge', { path, limit: `${MAX_EDITED_BYTES / 1e6} MB` });
}
