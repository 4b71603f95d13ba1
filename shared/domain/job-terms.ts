// The amounts and grids of a job, as people type them.
import { Problem } from '../problems/problem.ts';
import type { Grid } from './job.ts';

const UNIT_SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 };
const MAX_SECONDS = 366 * UNIT_SECONDS.d;
const AMOUNT = /(\d+(?:[.,]\d+)?) *(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) */g;
const CLOCK = /^(?:(\d+)-)?(\d+)(?::(\d+))?(?::(\d+))?$/;

/** `90m`, `1h 30min` or any of Slurm's forms. `1:30` is refused: Slurm reads minutes where people mean hours. */
export function secondsOf(typed: string): number {
  const seconds = Math.ceil(readTime(typed.trim().toLowerCase()));
  if (!(seconds > 0 && seconds <= MAX_SECONDS)) throw new Problem('jobTimeUnclear', { typed });
  return seconds;
}

function readTime(text: string): number {
  const [isClock, days, first, second, third] = CLOCK.exec(text) ?? [];
  if (isClock && (days || third)) {
    return ((Number(days ?? 0) * 24 + Number(first)) * 60 + Number(second ?? 0)) * 60 + Number(third ?? 0);
  }
  if (isClock) return second ? Number.NaN : Number(first) * 60;
  if (text.replaceAll(AMOUNT, '') !== '') return Number.NaN;
  return [...text.matchAll(AMOUNT)].reduce(
    (sum, [, amount = '', unit = '']) =>
      sum + decimal(amount) * UNIT_SECONDS[unit[0] as keyof typeof UNIT_SECONDS],
    0,
  );
}

export function describeSeconds(seconds: number): string {
  let rest = seconds;
  return Object.entries(UNIT_SECONDS)
    .flatMap(([unit, size]) => {
      const count = Math.floor(rest / size);
      rest %= size;
      return count > 0 ? `${count}${unit}` : [];
    })
    .join(' ');
}

/** A unit is needed, since Slurm would take `8` for 8 MB. */
export function megabytesOf(typed: string): number {
  const [, amount, unit = ''] =
    /^(\d+(?:[.,]\d{1,2})?) *([mgt])(?:i?b)?$/.exec(typed.trim().toLowerCase()) ?? [];
  if (!amount || decimal(amount) === 0) throw new Problem('jobMemoryUnclear', { typed });
  return Math.ceil(decimal(amount) * 1024 ** 'mgt'.indexOf(unit));
}

export function gpusOf(typed: string): { type: string | undefined; count: number } {
  if (/^\d+$/.test(typed)) return { type: undefined, count: Number(typed) };
  const [, type, count = '1'] = /^([\w.!+-]+)(?::(\d+))?$/.exec(typed) ?? [];
  if (!type) throw new Problem('jobGpusUnclear', { typed });
  return { type, count: Number(count) };
}

function decimal(amount: string): number {
  return Number(amount.replace(',', '.'));
}

/** From lines such as `rate=0.1,0.01`. With semicolons between the values, a comma belongs to its value. */
export function gridOf(lines: string[]): Grid {
  const grid = new Map<string, string[]>();
  for (const line of lines.filter((each) => each.trim() !== '')) {
    const [, name, list = ''] = /^\s*\{?([A-Za-z_]\w*)\}?\s*[=:](.*)$/s.exec(line) ?? [];
    const values = list.split(list.includes(';') ? ';' : ',').flatMap((value) => value.trim() || []);
    if (!name || values.length === 0) throw new Problem('gridUnclear', { typed: line });
    grid.set(name, [...(grid.get(name) ?? []), ...values]);
  }
  return Object.fromEntries(grid);
}
