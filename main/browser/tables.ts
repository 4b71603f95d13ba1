import { Problem } from '../../shared/problems/problem.ts';
import { oneLine } from '../sources/plain-text.ts';
import type { Step } from './step.ts';

const MAX_CELLS = 2_000_000;

/** What is used of the page's elements. */
interface Element {
  innerText: string;
  colSpan?: number;
  rowSpan?: number;
  parentElement: Element | null;
  closest: (selector: string) => Element | null;
  matches: (selector: string) => boolean;
  querySelectorAll: (selector: string) => Iterable<Element>;
  getAttribute: (name: string) => string | null;
  checkVisibility: () => boolean;
}

export interface Cell {
  text: string;
  isHeading: boolean;
  columns: number;
  rows: number;
}

export interface PageTable {
  address: string;
  /** With the header first. */
  rows: string[][];
  notes: string[];
}

/** Runs in the page. It takes the table around an element, or else the longest within it. */
function readTable(start: Element): string {
  const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
  const ROW = 'tr, [role=row]';
  const HEADING = 'th, thead td, [role=columnheader]';
  const within = (parent: Element, kind: string, selector: string): Element[] =>
    [...parent.querySelectorAll(selector)].filter(
      (each) => each.parentElement?.closest(kind) === parent && each.checkVisibility(),
    );
  const around = start.closest(TABLE);
  const [found] = (around ? [around] : [...start.querySelectorAll(TABLE)])
    .map((table) => ({ table, rows: within(table, TABLE, ROW) }))
    .sort((a, b) => b.rows.length - a.rows.length);
  const rows = (found?.rows ?? []).map((row) =>
    within(row, ROW, 'td, th, [role$=cell], [role$=header]').map((cell) => ({
      text: cell.innerText,
      isHeading: cell.matches(HEADING),
      columns: cell.colSpan ?? 1,
      rows: cell.rowSpan ?? 1,
    })),
  );
  // Playwright carries one string far faster than many objects.
  return JSON.stringify({ rows, stated: Number(found?.table.getAttribute('aria-rowcount')) });
}

/** A cell that spans is repeated, and several rows of headings become one. */
export function flattened(rows: Cell[][]): string[][] {
  const grid = rows.map((): string[] => []);
  let size = 0;
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of row) {
      while (grid[top]?.[left] !== undefined) left += 1;
      // A span of 0 means "to the end".
      const spanned = grid.slice(top, cell.rows === 0 ? undefined : top + cell.rows);
      size += spanned.length * cell.columns;
      if (size > MAX_CELLS) {
        throw new Problem('browserTableTooLarge', { limit: MAX_CELLS.toLocaleString('en') });
      }
      const text = oneLine(cell.text);
      for (const line of spanned) for (let at = left; at < left + cell.columns; at += 1) line[at] = text;
    }
  }
  const width = grid.reduce((most, { length }) => Math.max(most, length), 0);
  const even = grid.map((row) => Array.from({ length: width }, (_, at) => row[at] ?? ''));
  const firstOfData = rows.findIndex((row) =>
    row.some(({ isHeading, text }) => !isHeading && text.trim() !== ''),
  );
  const headings = even.splice(0, firstOfData < 0 ? rows.length : firstOfData);
  const header = Array.from({ length: width }, (_, at) => {
    const names = new Set(headings.map((row) => row[at]).filter(Boolean));
    return [...names].join(' ') || `column ${at + 1}`;
  });
  return [header, ...even.filter((row) => row.some(Boolean))];
}

export async function extractTable(step: Step, ref?: string): Promise<PageTable> {
  const { page } = await step.tab();
  const { locator, address } = ref
    ? await step.element(ref)
    : { locator: page.locator(':root'), address: page.url() };
  const found = JSON.parse(await locator.evaluate(readTable)) as { rows: Cell[][]; stated: number };
  const rows = flattened(found.rows).map((row) => row.map((cell) => step.passwords.hideIn(cell)));
  if (rows.length < 2) throw new Problem('browserHasNoTable');
  const isPartial = found.stated > found.rows.length;
  return {
    address: /^https?:/.test(address) ? address : page.url(),
    rows,
    notes: isPartial ? [`The page showed ${found.rows.length} of the table's ${found.stated} rows.`] : [],
  };
}
