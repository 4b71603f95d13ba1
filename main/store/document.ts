import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { describeIssues } from '../../shared/validation.ts';
import { explainReadError, isMissing } from '../platform/file-errors.ts';
import { writeText } from './text.ts';

/** A JSON file of the form `{"version": 1, ...fields}`. */
export interface DocumentFormat<Fields extends object> {
  version: number;
  schema: z.ZodType<Fields>;
  /** Only the owner may read it. */
  secret?: boolean;
}

const Versioned = z.looseObject({ version: z.int() });

/** Undefined if there is no such file. A newer or damaged one is refused by name. */
export function readDocument<Fields extends object>(
  file: string,
  format: DocumentFormat<Fields>,
): Fields | undefined {
  const text = readIfPresent(file);
  if (text === undefined) return undefined;
  const { version, ...fields } = parseStored(file, Versioned, parseJson(file, text));
  refuseNewer(file, version, format.version);
  return parseStored(file, format.schema, fields);
}

export function writeDocument<Fields extends object>(
  file: string,
  format: DocumentFormat<Fields>,
  fields: Fields,
): void {
  const text = `${JSON.stringify({ version: format.version, ...fields }, null, 2)}\n`;
  writeText(file, text, format.secret ? { mode: 0o600 } : {});
}

export function refuseNewer(file: string, found: number, known: number): void {
  if (found > known) throw new Problem('storedDataNewer', { path: file, found, known });
}

function readIfPresent(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw explainReadError(error, file);
  }
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message quotes the text around the fault, which may be a secret.
    const position = /line \d+/.exec(messageOf(error))?.[0];
    throw new Problem('storedDataDamaged', {
      path: file,
      detail: `it is not JSON${position ? ` (${position})` : ''}`,
    });
  }
}

function parseStored<Value>(file: string, schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Problem('storedDataDamaged', { path: file, detail: describeIssues(parsed.error.issues) });
}
