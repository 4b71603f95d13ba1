import { z } from 'zod';
import { ShortName } from './agent.ts';
import { ProblemReportSchema } from './common.ts';

const MAX_INSTRUCTIONS_LENGTH = 50_000;

const Allowed = z.array(z.string().min(1).max(100)).max(500).nullable().default(null);

export const SpecialistFields = z.object({
  name: z.string().trim().min(1).max(80),
  description: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .describe('When to use it. Agents read this before they delegate'),
  instructions: z.string().trim().max(MAX_INSTRUCTIONS_LENGTH).default(''),
  skills: Allowed.describe('The only skills that it gets. Null is all that are enabled'),
  connectors: Allowed.describe('The only connectors that it gets. Null is all that are on'),
  agent: z.string().min(1).max(100).nullable().default(null).describe('For its new chats'),
  model: z.string().min(1).max(300).nullable().default(null),
});
export type SpecialistFields = z.infer<typeof SpecialistFields>;

export const Specialist = SpecialistFields.extend({
  id: z.string().describe("Its file's name"),
  description: z.string(),
  file: z.string(),
  /** `edited` is the user's own copy of one that comes with Benchtop. */
  origin: z.enum(['bundled', 'edited', 'own']),
  /** Why its file cannot be used. */
  problem: ProblemReportSchema.nullable(),
});
export type Specialist = z.infer<typeof Specialist>;

export const SpecialistId = ShortName;

export function allows(allowed: string[] | null | undefined, name: string): boolean {
  return allowed?.includes(name) ?? true;
}
