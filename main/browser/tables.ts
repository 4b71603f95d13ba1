import { Problem } from '../../shared/problems/problem.ts';
import { oneLine } from '../sources/plain-text.ts';
import { readableRoots } from './frames.ts';
import type { Step } from './step.ts';

const MAX_CELLS = 2_000_000;

/** What is used of the page's elements. */
interface Element {
  innerText: string;
  nodeName: string;
  data?: string;
  childNodes: Iterable<Element>;
  shadowRoot?: Element | null;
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
  const tablesIn = (parent: Element): Element[] =>
    [parent, ...parent.querySelectorAll('*')].flatMap((each) => [
      ...(each.nodeName !== '#document-fragment' && each.matches(TABLE) ? [each] : []),
      ...(each.shadowRoot ? tablesIn(each.shadowRoot) : []),
    ]);
  // `innerText` would join an exponent, or the mark of a footnote, to the digits before it.
  const textOf = (node: Element): string => {
    if (node.nodeName.startsWith('#')) return node.nodeName === '#text' ? (node.data ?? '') : '';
    if (node.nodeName === 'BR') return ' ';
    if (!node.checkVisibility()) return '';
    if (node.nodeName === 'SUP') return `^${node.innerText}`;
    const [raised] = node.querySelectorAll('sup');
    return raised ? Array.from(node.childNodes, textOf).join('') : (node.innerText ?? '');
  };
  const around = start.closest(TABLE);
  const [found] = (around ? [around] : tablesIn(start))
    .map((table) => ({ table, rows: within(table, TABLE, ROW) }))
    .sort((a, b) => b.rows.length - a.rows.length);
  const rows = (found?.rows ?? []).map((row) =>
    within(row, ROW, 'td, th, [role$=cell], [role$=header]').map((cell) => ({
      text: textOf(cell),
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

interface Found {
  rows: Cell[][];
  /** How many rows the table says that it has. */
  stated: number;
  address: string;
}

function longestTable(step: Step, ref?: string): Promise<Found | undefined> {
  return step.read(async ({ page }) => {
    const places = ref ? [await step.element(ref)] : await readableRoots(page, step.sites);
    const tables = await Promise.all(
      places.map(async ({ locator, address }) => ({
        ...(JSON.parse(await locator.evaluate(readTable)) as Found),
        address: /^https?:/.test(address) ? address : page.url(),
      })),
    );
    return tables.sort((a, b) => b.rows.length - a.rows.length)[0];
  });
}

export async function extractTable(step: Step, ref?: string): Promise<PageTable> {
  const found = await longestTable(step, ref);
  if (!found) throw new Problem('browserHasNoTable');
  const rows = flattened(found.rows).map((row) => row.map((cell) => step.passwords.hideIn(cell)));
  if (rows.length < 2) throw new Problem('browserHasNoTable');
  const isPartial = found.stated > found.rows.length;
  return {
    address: found.address,
    rows,
    notes: isPartial ? [`The page showed ${found.rows.length} of the table's ${found.stated} rows.`] : [],
  };
}
