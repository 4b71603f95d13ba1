import { readFileSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, MB: 1e6, million: 1e6 };

export interface Limit {
  subject: string;
  name: string;
  /** In bytes, for a size. */
  value: number;
  /** Before its unit. */
  figure: number;
}

/** The rows of the manual's table. A subject stands only in its first row. */
export function readLimits(): Limit[] {
  const page = readFileSync(path.join(REPOSITORY, 'docs/limits.md'), 'utf8');
  let subject = '';
  return (page.match(/^\|.*/gm) ?? []).slice(2).map((row) => {
    const [, first, name, stated] = row.split('|').map((cell) => cell.trim());
    const [digits, unit] = stated.split(' ');
    const figure = Number(digits.replaceAll(',', ''));
    const value = figure * (unit ? UNITS[unit] : 1);
    if (!(value > 0)) throw new Error(`"${stated}" is not a value`);
    subject = /^\[(.+)\]/.exec(first)?.[1] ?? subject;
    return { subject, name, value, figure };
  });
}
