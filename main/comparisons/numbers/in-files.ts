import { readFileSync } from 'node:fs';
import { extensionOf } from '../../../shared/domain/file-name.ts';
import { type DecimalMark, toNumber } from '../../../shared/formats/cells.ts';
import { findDelimiter, findTextLayout, splitRows } from '../../../shared/formats/delimited.ts';
import { extentOf, findDecimalMark, isComment, isNumeric } from '../../../shared/formats/table-layout.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { parseJson } from '../../store/json.ts';
import type { Quantity } from './align.ts';

const MAX_FILES = 20;
const MAX_BYTES = 64 * 1024;
/** A file with more is data, and not a result. */
const MAX_NUMBERS = 100;
const MAX_DEPTH = 8;

type Named = [name: string, text: string];

const READERS = new Map([
  ['json', numbersInJson],
  ['csv', numbersInTable],
  ['tsv', numbersInTable],
]);

/** The numbers in those of the files that are small JSON documents or tables. */
export function numbersInFiles({ files }: ProjectRecords, paths: string[]): Quantity[] {
  const isSmall = (file: string): boolean => {
    const size = files.stat(file)?.size ?? Infinity;
    return size <= MAX_BYTES && files.mayCopy(file, size);
  };
  return paths
    .filter((file) => READERS.has(extensionOf(file)) && isSmall(file))
    .slice(0, MAX_FILES)
    .flatMap((file) => {
      const content = new TextDecoder().decode(ifReachable(() => readFileSync(files.absolute(file))));
      const numbers = READERS.get(extensionOf(file))?.(content) ?? [];
      return numbers.length > MAX_NUMBERS ? [] : numbers.map(([name, text]) => ({ name, text, file }));
    });
}

export function numbersInJson(text: string): Named[] {
  const walk = (value: unknown, keys: string[]): Named[] => {
    if (typeof value === 'number') return [[keys.join('.') || 'value', String(value)]];
    if (typeof value !== 'object' || value === null || keys.length === MAX_DEPTH) return [];
    return Object.entries(value).flatMap(([key, inner]) => walk(inner, [...keys, key]));
  };
  // Python writes these words, which are not JSON.
  return walk(parseJson(text.replaceAll(/-?\b(NaN|Infinity)\b/g, 'null')), []);
}

/** A number is named by its row's words and its column. Where one of those says all, the other is left out. */
export function numbersInTable(text: string): Named[] {
  const delimiter = findDelimiter(text) ?? ',';
  const { skip, header } = findTextLayout(text, delimiter);
  const rows = splitRows(text, delimiter)
    .rows.slice(skip)
    .filter((row) => extentOf(row) > 0 && !isComment(row));
  const columns = (header && rows.shift()) || [];
  const { mark } = findDecimalMark(rows, delimiter);
  const wordColumns = (rows[0] ?? []).flatMap((_, index) =>
    rows.some((row) => isNumeric(row[index])) ? [] : [index],
  );
  const isPair = rows[0]?.length === 2 && wordColumns.length === 1;
  const labels = labelsOf(rows, wordColumns);
  return rows.flatMap((row, position) => {
    const label = rows.length > 1 || isPair ? labels[position] || `row ${position + 1}` : '';
    return row.flatMap((cell, index): Named[] => {
      const column = isPair ? '' : (columns[index]?.trim() ?? `column ${index + 1}`);
      return Number.isFinite(toNumber(cell, mark))
        ? [[`${label} ${column}`.trim(), digitsOf(cell, mark)]]
        : [];
    });
  });
}

/** From as few of the columns as tell the rows apart. */
function labelsOf(rows: string[][], wordColumns: number[]): string[] {
  let labels = rows.map(() => '');
  for (const column of wordColumns) {
    labels = labels.map((label, position) => `${label} ${rows[position]?.[column]?.trim() ?? ''}`.trim());
    if (new Set(labels).size === rows.length) break;
  }
  return labels;
}

/** Trailing zeros say how precise a number is, so they are kept where that is simple. */
function digitsOf(cell: string, mark: DecimalMark): string {
  const [value, written] = [toNumber(cell, mark), cell.trim().replace(mark, '.')];
  return Number(written) === value ? written : String(value);
}
