import type { Statistic } from './p-values.ts';

export type Relation = '=' | '<' | '>';

/** A number as it was printed. */
export interface Printed {
  value: number;
  /** Of its last digit: 0.01 for 2.20. */
  step: number;
  relation: Relation;
}

export interface ReportedTest {
  statistic: Statistic;
  df: number[];
  size: Printed;
  /** Undefined for "ns". */
  p: Printed | undefined;
  text: string;
  index: number;
}

const DF = String.raw`\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?`;
const HEADS: Record<Statistic, string> = {
  t: String.raw`t ?\( ?(${DF}) ?\)`,
  F: String.raw`F ?\( ?(\d+(?:\.\d+)?|[lI]) ?, ?(${DF}) ?\)`,
  r: String.raw`r ?\( ?(${DF}) ?\)`,
  χ2: String.raw`(?:Δ? ?[χX] ?\^?[2²]|[Cc]hi(?:\^?[2²]|[- ]?squared?)) ?\( ?(?:df ?= ?)?(\d+(?:\.\d+)?)(?: ?, ?[Nn] ?= ?[\d, ]{1,12})? ?\)`,
  z: '[zZ]',
  Q: String.raw`Q[-_ ]?(?:[wW](?:ithin)?|[bB](?:etween)?)? ?\( ?(${DF}) ?\)`,
};
const RESULT = [
  String.raw` ?(?<relation>[=<>]) ?[-−–‐]? ?(?<size>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+) ?[,;] ?`,
  String.raw`(?:[pP] ?(?<bound>[=<>]) ?(?<p>\d*\.?\d+)(?:(?:[eE]| ?[×x·] ?10\^?)(?<power>[-−–⁻] ?[\d⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}))?(?![\d%]|[.,]\d| ?[×x·] ?10)|n\.?s\b)`,
].join('');
const PATTERNS = Object.entries(HEADS).map(
  ([statistic, head]) =>
    [statistic as Statistic, new RegExp(String.raw`(?<![\p{L}\p{N}_])${head}${RESULT}`, 'gu')] as const,
);

function printed(digits: string, relation: string, power = '0'): Printed {
  const exponent = Number(power.normalize('NFKC').replace(/^\D+/, '-'));
  const decimals = digits.split('.')[1]?.length ?? 0;
  return {
    value: Number(`${digits.replaceAll(',', '')}e${exponent}`),
    step: 10 ** (exponent - decimals),
    relation: relation as Relation,
  };
}

/** Tests in APA's style, such as `t(28) = 2.20, p = .04`. */
export function reportedTests(passage: string): ReportedTest[] {
  const text = passage.replaceAll(/\s/g, ' ');
  const tests = PATTERNS.flatMap(([statistic, pattern]) =>
    Array.from(text.matchAll(pattern), (match): ReportedTest => {
      const { relation = '', size = '', bound = '', p, power } = match.groups ?? {};
      const df = match
        .slice(1, -5)
        .map((each) => (/^[lI]$/.test(each) ? 1 : Number(each.replaceAll(',', ''))));
      return {
        statistic,
        df,
        size: printed(size, relation),
        p: p ? printed(p, bound, power) : undefined,
        text: match[0],
        index: match.index,
      };
    }),
  );
  return tests
    .filter(
      ({ statistic, df, size, p }) =>
        (p?.value ?? 0) <= 1 && !df.includes(0) && (statistic !== 'r' || size.value <= 1),
    )
    .sort((a, b) => a.index - b.index);
}
