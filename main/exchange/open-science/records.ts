import { readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { explainReadError, statIfReachable } from '../../platform/file-errors.ts';
import { parseJson } from '../../store/json.ts';
import { escapeFault } from '../names.ts';

export const RECORD_FILES = {
  edits: ['provenance.jsonl'],
  runs: ['runs.jsonl', 'remote-runs.jsonl'],
};

const MAX_FILE_BYTES = 500 * 2 ** 20;
const MAX_LINES_NAMED = 20;
const DAY_MS = 24 * 60 * 60 * 1000;

/** A field that is only a detail must not cost the whole record. */
function detail<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** As milliseconds. History is ordered by time, so a record from the future would stay the latest for ever. */
const EpochSeconds = z
  .number()
  .min(0)
  .transform((seconds) => Math.round(seconds * 1000))
  .refine((ms) => ms < Date.now() + DAY_MS, 'it lies in the future, and should be seconds since 1970');

const RelativePath = z
  .string()
  .max(4096)
  .transform((typed) => path.posix.normalize(typed.replaceAll('\\', '/')));

export function isInside(file: string): boolean {
  return escapeFault(file) === undefined;
}

const Artifact = z.object({
  path: RelativePath,
  size: detail(z.union([z.int(), z.string().regex(/^\d+$/).transform(Number)])),
});

const Common = z.object({ ts: EpochSeconds, sessionId: detail(z.string()), model: detail(z.string()) });

export const Edit = Common.extend({
  path: RelativePath.refine(isInside, 'it lies outside the project'),
  tool: detail(z.string()),
  content: detail(z.string()),
  runId: detail(z.string()),
});
export type Edit = z.infer<typeof Edit>;

export const ForeignRun = Common.extend({
  runId: z.string().min(1),
  command: z.string(),
  status: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['ok', 'failed'])),
  code: z.array(Artifact).nullish(),
  outputs: z.array(Artifact).nullish(),
  surface: detail(z.string()),
  host: detail(z.string()),
  jobId: detail(z.union([z.string(), z.number()])),
  wallMs: detail(
    z.coerce
      .number()
      .min(0)
      .max(3650 * DAY_MS),
  ),
  logHash: detail(z.string().regex(/^[0-9a-f]{1,64}$/i)),
  env: detail(
    z.object({
      platform: z.string(),
      python: detail(z.string()),
      hardware: detail(
        z.object({ cpu: detail(z.string()), cores: detail(z.int()), memGb: detail(z.number()) }),
      ),
    }),
  ),
});
export type ForeignRun = z.infer<typeof ForeignRun>;

/** The readable lines of a file, if it is there. Each other line is named in `notes`. */
export function readRecords<Value>(file: string, schema: z.ZodType<Value>, notes: ProblemReport[]): Value[] {
  const name = path.basename(file);
  const values: Value[] = [];
  let skipped = 0;
  for (const [index, line] of readText(file)
    .split(/\r\n?|\n/)
    .entries()) {
    if (line.trim() === '') continue;
    const value = parseJson(line);
    const parsed = schema.safeParse(value);
    if (parsed.success) {
      values.push(parsed.data);
    } else if (++skipped <= MAX_LINES_NAMED) {
      const why = value === undefined ? 'it is not JSON in UTF-8' : describeIssues(parsed.error.issues);
      notes.push(new Problem('importLinesSkipped', { path: name, line: index + 1, detail: why }).report);
    }
  }
  if (skipped > MAX_LINES_NAMED) {
    notes.push(new Problem('moreLinesSkipped', { path: name, count: skipped - MAX_LINES_NAMED }).report);
  }
  return values;
}

function readText(file: string): string {
  const stats = statIfReachable(file);
  if (!stats?.isFile()) return '';
  if (stats.size > MAX_FILE_BYTES) {
    throw new Problem('importFileTooLarge', { path: file, limit: `${MAX_FILE_BYTES / 2 ** 20} MB` });
  }
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw explainReadError(error, file);
  }
}
