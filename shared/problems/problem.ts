import { problemCatalogue } from './catalogue.ts';
import type { ProblemKind } from './definition.ts';

export type ProblemCode = keyof typeof problemCatalogue;

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;

type PlaceholdersOf<Code extends ProblemCode> = Placeholders<(typeof problemCatalogue)[Code]['text']>;

type ProblemArguments<Code extends ProblemCode> = [PlaceholdersOf<Code>] extends [never]
  ? []
  : [params: Record<PlaceholdersOf<Code>, string | number>];

/** A problem as it is stored and sent. The code is a plain string, since a newer host may know more of them. */
export interface ProblemReport {
  code: string;
  params: Record<string, string | number>;
  message: string;
}

/** A failure that a person can act on. Any other error that reaches a user is a bug. */
export class Problem<Code extends ProblemCode = ProblemCode> extends Error {
  override readonly name = 'Problem';
  readonly code: Code;
  readonly kind: ProblemKind;
  readonly report: ProblemReport;

  constructor(code: Code, ...[params]: ProblemArguments<Code>) {
    const { kind, text } = problemCatalogue[code];
    const values: ProblemReport['params'] = params ?? {};
    super(text.replaceAll(/\{\{(\w+)\}\}/g, (_placeholder, name: string) => String(values[name])));
    this.code = code;
    this.kind = kind;
    this.report = { code, params: values, message: this.message };
  }

  /** Raises a report again. A newer host knows more codes, and the page only those that it raises itself. */
  static from({ code, params, message }: ProblemReport): Problem {
    if (!Object.hasOwn(problemCatalogue, code)) return new Problem('unexpected', { detail: message });
    return new Problem(code as 'unexpected', params as { detail: string });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Describes anything that was thrown, in this process or by an API call. */
export function reportOf(error: unknown): ProblemReport {
  if (error instanceof Problem) return error.report;
  if (error instanceof Error && 'data' in error && isReport(error.data)) return error.data;
  return unforeseen(error).report;
}

/** The last is SQLite's for a log's shared memory that cannot grow. */
const NO_SPACE = new Set<unknown>(['ENOSPC', 'EDQUOT', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE']);

/** For an error that nothing has explained. Any write can meet a full disk, and that is no bug. */
export function unforeseen(error: unknown): Problem {
  const isFull = error instanceof Error && 'code' in error && NO_SPACE.has(error.code);
  return isFull ? new Problem('noSpaceLeft') : new Problem('unexpected', { detail: messageOf(error) });
}

function isReport(value: unknown): value is ProblemReport {
  return typeof value === 'object' && value !== null && 'code' in value && 'params' in value;
}
