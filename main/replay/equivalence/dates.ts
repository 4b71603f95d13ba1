import type { Period } from './leeway.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** A time with no zone may be that of any zone. */
const ZONE_SPREAD_MS = 14 * 60 * MINUTE_MS;
const ZONE_STEP_MS = 15 * MINUTE_MS;
const CLOCK_SLACK_MS = MINUTE_MS;

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const MONTH = `(?<name>${MONTHS.join('|')})[a-z]{0,6}`;
const WEEKDAY = '(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?';
const TIME = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::\d\d(?:[.,]\d{1,9})?)?(?: [AP]M)?`;
const ZONE = String.raw`(?:Z|[+-]\d\d:?\d\d| [+-]\d{4}| [A-Z]{3,4}\b)?`;

/** ISO, PDF, `date` and ctime, mail headers, and prose. */
const SPELLINGS = [
  String.raw`(?<year>\d{4})[-/](?<month>\d\d)[-/](?<day>\d\d)(?:[T ]${TIME}${ZONE})?`,
  String.raw`D:(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?<hour>\d\d)(?<minute>\d\d)\d\d(?:Z|[+-]\d\d'\d\d'?)?`,
  String.raw`${WEEKDAY}${MONTH} {1,2}(?<day>\d\d?) ${TIME}${ZONE} (?<year>\d{4})`,
  String.raw`${WEEKDAY}(?<day>\d\d?) ${MONTH} (?<year>\d{4})(?: ${TIME}${ZONE})?`,
  String.raw`${WEEKDAY}${MONTH} (?<day>\d\d?), (?<year>\d{4})`,
];

export const DATE = SPELLINGS.join('|');

/** Whether a match of `DATE` could be what a clock, in any time zone, showed during one of the periods. */
export function isClockReading(groups: Record<string, string | undefined>, periods: Period[]): boolean {
  const { year, month, name, day, hour, minute } = groups;
  const monthIndex = name ? MONTHS.indexOf(name) : Number(month) - 1;
  const shown = Date.UTC(Number(year), monthIndex, Number(day), Number(hour ?? 0), Number(minute ?? 0));
  const precision = hour === undefined ? DAY_MS : MINUTE_MS;
  for (let offset = -ZONE_SPREAD_MS; offset <= ZONE_SPREAD_MS; offset += ZONE_STEP_MS) {
    const earliest = shown + offset - CLOCK_SLACK_MS;
    const latest = shown + offset + precision + CLOCK_SLACK_MS;
    if (periods.some(([start, end]) => earliest <= end && latest >= start)) return true;
  }
  return false;
}
