const MAX_METRICS = 20;
const LINES_SEARCHED = 20;
const PAIR =
  /([\p{L}_][\p{L}\p{N}_./-]{0,60}) ?[=:] ?([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?=$|[\s;]|,(?!\d))/giu;

/** As when a script has turned a number that JSON would not take into text. */
const IS_NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;

export const METRICS_FILE = /(^|\/)[^/]*metrics[^/]*\.json$/i;

/** The numbers of a JSON object. Undefined for any other text. */
export function metricsInJson(text: string): Record<string, number> | undefined {
  let value: unknown;
  try {
    // Python writes these for a loss that has diverged, and the other numbers are still of use.
    value = JSON.parse(text.trim().replaceAll(/(?<=: ?)(NaN|-?Infinity)(?=\s*[,}])/g, 'null'));
  } catch {
    return undefined;
  }
  return typeof value === 'object' && value && !Array.isArray(value)
    ? numbersAmong(Object.entries(value))
    : undefined;
}

/** From the last line that is a JSON object, or is made of pairs such as `loss=0.12 accuracy=0.9`. */
export function metricsInLog(log: string): Record<string, number> | undefined {
  for (const line of log
    .trimEnd()
    .split(/[\r\n]+/)
    .slice(-LINES_SEARCHED)
    .reverse()) {
    const pairs = [...line.matchAll(PAIR)].map(([, name = '', value]) => [name, Number(value)] as const);
    const isAllPairs = /^[\s,;]*$/.test(line.replaceAll(PAIR, ''));
    const metrics = metricsInJson(line) ?? (isAllPairs ? numbersAmong(pairs) : undefined);
    if (metrics) return metrics;
  }
  return undefined;
}

function numbersAmong(entries: (readonly [string, unknown])[]): Record<string, number> | undefined {
  const numbers = entries
    .map(([name, value]) => [
      name,
      typeof value === 'string' && IS_NUMBER.test(value) ? Number(value) : value,
    ])
    .filter((entry): entry is [string, number] => Number.isFinite(entry[1]));
  return numbers.length > 0 ? Object.fromEntries(numbers.slice(0, MAX_METRICS)) : undefined;
}
