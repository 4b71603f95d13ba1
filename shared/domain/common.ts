import { z } from 'zod';
import type { ProblemReport } from '../problems/problem.ts';

/** Ids become file names, so they are limited to characters that are safe on every platform. */
export const Id = z.string().regex(/^[\w-]{1,80}$/, 'an id has only letters, digits, "-" and "_"');

export const Timestamp = z.iso.datetime();

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/);

/** Relative to the project, with `/`. The project itself is the empty string. */
export const ProjectPath = z.string().max(4096);

export const ProblemReportSchema = z.object({
  code: z.string(),
  params: z.record(z.string(), z.union([z.string(), z.number()])),
  message: z.string(),
}) satisfies z.ZodType<ProblemReport>;

const ID_ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const ID_LENGTH = 14;

/** Uses `getRandomValues`, because `randomUUID` is missing from pages served over plain HTTP. */
export function newId(prefix: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_LENGTH));
  return `${prefix}_${Array.from(bytes, (byte) => ID_ALPHABET[byte % ID_ALPHABET.length]).join('')}`;
}
