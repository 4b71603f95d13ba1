import type { Allowance } from '../../../shared/domain/reproduction.ts';
import { relocation } from '../relocation.ts';
import { DATE, isClockReading } from './dates.ts';
import type { Findings, Leeway } from './leeway.ts';

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
/** The names that matplotlib gives to the parts of an SVG, and htmlwidgets to its elements. */
const ELEMENT_ID =
  '(?<=["#])(?:(?:[a-z]{1,5}|C[0-9a-f]+_[0-9a-f]+_)[0-9a-f]{10}|htmlwidget-[0-9a-f]{20})(?=[")])';
const NUMBER = String.raw`(?<![\w.])-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;
const TOKEN = new RegExp(`(?<date>${DATE})|(?<id>${UUID}|${ELEMENT_ID})|(?<number>${NUMBER})`, 'g');
const INTEGER = /^-?\d+$/;
const SHOWN_BEFORE = 40;
const SHOWN_LENGTH = 160;

export interface TextRules {
  /** In a table, an id may be all that tells one sample from another. */
  ids: boolean;
  /** In a binary format, digits may be bytes of something else. */
  numbers: boolean;
}

/** Compares two texts line by line, and the lines that differ token by token. */
export function isEquivalentText(
  recorded: string,
  now: string,
  rules: TextRules,
  leeway: Leeway,
  findings: Findings,
): boolean {
  const anywhere = relocation(leeway.roots, '<project>');
  const tokens = new TokenComparison(rules, leeway, findings);
  const [before, after] = [recorded.split('\n'), now.split('\n')];
  for (let position = 0; position < Math.max(before.length, after.length); position += 1) {
    const [one, other] = [before[position], after[position]];
    if (one === other) continue;
    if (one !== undefined && other !== undefined) {
      if (tokens.match(one, other)) continue;
      if (tokens.match(anywhere(one), anywhere(other))) {
        findings.allowances.add('paths');
        continue;
      }
    }
    findings.difference = { line: position + 1, ...excerpts(one ?? '', other ?? '') };
    return false;
  }
  return true;
}

class TokenComparison {
  readonly #rules: TextRules;
  readonly #leeway: Leeway;
  readonly #findings: Findings;
  /** Ids may be renamed, but one for one, or the references between them would differ. */
  readonly #newIds = new Map<string, string>();
  readonly #oldIds = new Map<string, string>();

  constructor(rules: TextRules, leeway: Leeway, findings: Findings) {
    this.#rules = rules;
    this.#leeway = leeway;
    this.#findings = findings;
  }

  match(recorded: string, now: string): boolean {
    const others = now.matchAll(TOKEN);
    let [recordedEnd, nowEnd] = [0, 0];
    for (const one of recorded.matchAll(TOKEN)) {
      const other = others.next().value;
      if (!other || recorded.slice(recordedEnd, one.index) !== now.slice(nowEnd, other.index)) return false;
      [recordedEnd, nowEnd] = [one.index + one[0].length, other.index + other[0].length];
      if (one[0] === other[0]) continue;
      const allowance = this.#excuse(one.groups ?? {}, other.groups ?? {});
      if (!allowance) return false;
      this.#findings.allowances.add(allowance);
    }
    return recorded.slice(recordedEnd) === now.slice(nowEnd);
  }

  #excuse(
    one: Record<string, string | undefined>,
    other: Record<string, string | undefined>,
  ): Allowance | false {
    const { recordedAt, repeatedAt, tolerance } = this.#leeway;
    if (one.date && other.date) {
      return isClockReading(one, recordedAt) && isClockReading(other, repeatedAt) && 'dates';
    }
    if (one.id && other.id) return this.#rules.ids && this.#rename(one.id, other.id) && 'ids';
    if (one.number && other.number) {
      return this.#rules.numbers && isClose(one.number, other.number, tolerance) && 'numbers';
    }
    return false;
  }

  #rename(recorded: string, now: string): boolean {
    if ((this.#newIds.get(recorded) ?? now) !== now || (this.#oldIds.get(now) ?? recorded) !== recorded) {
      return false;
    }
    this.#newIds.set(recorded, now);
    this.#oldIds.set(now, recorded);
    return true;
  }
}

/** Two whole numbers are counts or identifiers, and must be the same. */
function isClose(recorded: string, now: string, tolerance: number): boolean {
  if (INTEGER.test(recorded) && INTEGER.test(now)) return false;
  const [one, other] = [Number(recorded), Number(now)];
  return (
    Number.isFinite(one - other) &&
    Math.abs(one - other) <= tolerance * Math.max(Math.abs(one), Math.abs(other))
  );
}

function excerpts(recorded: string, now: string): { recorded: string; now: string } {
  let same = 0;
  while (same < recorded.length && recorded[same] === now[same]) same += 1;
  const start = Math.max(0, same - SHOWN_BEFORE);
  const excerpt = (line: string): string =>
    `${start > 0 ? '…' : ''}${line.slice(start, start + SHOWN_LENGTH)}${line.length > start + SHOWN_LENGTH ? '…' : ''}`.toWellFormed();
  return { recorded: excerpt(recorded), now: excerpt(now) };
}
