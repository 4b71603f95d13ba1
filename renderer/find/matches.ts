import type { FindRequest } from './finders.ts';

/** No more are counted or marked. */
export const MAX_MATCHES = 10_000;

export type Sought = Pick<FindRequest, 'text' | 'matchCase'>;

/** Where the text occurs, taken literally, except that any white space matches any other. */
export function spansOf(haystack: string, { text, matchCase }: Sought): [start: number, end: number][] {
  if (text === '') return [];
  const source = text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(/\s+/g, '\\s+');
  return haystack
    .matchAll(new RegExp(source, matchCase ? 'gu' : 'giu'))
    .take(MAX_MATCHES)
    .map(({ index, 0: match }): [number, number] => [index, index + match.length])
    .toArray();
}

/** The match to show after this one. It wraps around. */
export function stepFrom(index: number, direction: FindRequest['direction'], count: number): number {
  return count === 0 ? 0 : (index + { here: 0, next: 1, previous: -1 }[direction] + count) % count;
}
