import i18next from 'i18next';
import type { ProblemReport } from '../../shared/problems/problem.ts';

const BYTE_UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte', 'terabyte'];
const NAMES_IN_A_SENTENCE = 3;

function inUnit(value: number, unit: string, unitDisplay: 'short' | 'long' = 'short'): string {
  const maximumFractionDigits = value < 10 ? 1 : 0;
  return value.toLocaleString(i18next.language, { style: 'unit', unit, unitDisplay, maximumFractionDigits });
}

export function formatDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 1) return inUnit(Math.round(milliseconds), 'millisecond');
  if (seconds < 90) return inUnit(seconds, 'second');
  return seconds < 5400 ? inUnit(seconds / 60, 'minute') : inUnit(seconds / 3600, 'hour');
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return inUnit(bytes / 1000 ** power, BYTE_UNITS[power] ?? 'byte', power === 0 ? 'long' : 'short');
}

export function formatCompact(value: number): string {
  return value.toLocaleString(i18next.language, { notation: 'compact' });
}

export function formatMoney(amount: number, currency: string): string {
  const maximumFractionDigits = amount < 0.1 ? 4 : 2;
  return amount.toLocaleString(i18next.language, { style: 'currency', currency, maximumFractionDigits });
}

export function formatMoment(timestamp: string): string {
  return new Date(timestamp).toLocaleString(i18next.language, { dateStyle: 'medium', timeStyle: 'short' });
}

export function formatDay(timestamp: string): string {
  return new Date(timestamp).toLocaleDateString(i18next.language, { dateStyle: 'medium' });
}

export function formatSpan(from: string, to: string): string {
  return formatDuration(Date.parse(to) - Date.parse(from));
}

/** Names the first few, and counts the rest. */
export function formatNames(names: string[], total = names.length): string {
  const shown = names.slice(0, NAMES_IN_A_SENTENCE);
  const rest = total > shown.length ? [i18next.t('common.others', { count: total - shown.length })] : [];
  return formatList([...shown, ...rest]);
}

export function formatList(items: string[]): string {
  return new Intl.ListFormat(i18next.language).format(items);
}

/** The host's own sentence is English. It quotes outside text, and so must not be read as a template. */
export function formatProblem({ code, params, message }: ProblemReport): string {
  const key = `problems.${code}`;
  return i18next.exists(key) ? i18next.t(key, { defaultValue: message, replace: params }) : message;
}
