import { visit } from 'jsonc-parser';
import { extensionOf } from '../../../shared/domain/file-name.ts';
import { toNumber } from '../../../shared/formats/cells.ts';
import { findDelimiter, findTextLayout, splitRows } from '../../../shared/formats/delimited.ts';
import { FormatError, LimitError } from '../../../shared/formats/format-error.ts';
import { parseNotebook } from '../../../shared/formats/notebook.ts';
import { findDecimalMark, isNumeric } from '../../../shared/formats/table-layout.ts';
import { plainTex } from '../documents/plain-maths.ts';
import { numeralsIn } from './numerals.ts';

const REACH = 80;
const MAX_NAMING_COLUMNS = 3;

/** A number that a file holds. */
export interface Value {
  value: number;
  /** Its key, its row and column, or the words around it. */
  label: string;
  line: number;
  /** Where it stands in running text, which has no keys. */
  within?: string;
}

// oxlint-disable-next-line no-control-regex -- A terminal's colours hold digits.
const COLOURS = /\u001B\[[\d;]*m/g;
/** A program's `1,5` is two numbers, and so is its `[120,340]`. */
const LIST_COMMA = /(?<=\d),(?=\d)(?!\d{3}(?:,\d{3})*(?:\.\d+)?(?![\d,\]]))/g;

export function valuesInText(text: string, where = ''): Value[] {
  return text
    .replaceAll(COLOURS, '')
    .split('\n')
    .flatMap((row, index) =>
      numeralsIn(row.replaceAll(LIST_COMMA, ';'))
        .filter(({ start }) => !/[A-Za-z_]/.test(row[start - 1] ?? ''))
        .map(({ value, start, end }) => ({
          value,
          label: row.length <= 2 * REACH ? row : row.slice(Math.max(0, start - REACH), end + REACH),
          line: index + 1,
          within: `${where}line ${index + 1}`,
        })),
    );
}

/** It forgives Python's `NaN`, and JSON with a document on each line. */
function valuesInJson(text: string, firstLine = 1, isRecord = false): Value[] {
  const values: Value[] = [];
  // In a list of records, the names beside a number say more than its index.
  const objects: { names: string[]; from: number }[] = [];
  visit(text.replaceAll(/-?\b(?:NaN|Infinity)\b/g, 'null'), {
    onObjectBegin: () => void objects.push({ names: [], from: values.length }),
    onObjectEnd() {
      const { names = [], from = 0 } = objects.pop() ?? {};
      for (const value of names.length > 0 && (isRecord || objects.length > 0 || text.startsWith('['))
        ? values.slice(from)
        : []) {
        value.label += ` (${names.join(', ')})`;
      }
    },
    onLiteralValue(literal: unknown, _offset, _length, below, _column, path) {
      const label = path().reduce<string>(
        (key, part) => (typeof part === 'number' ? `${key}[${part}]` : `${key}${key && '.'}${part}`),
        '',
      );
      const line = firstLine + below;
      if (typeof literal === 'number') values.push({ value: literal, label, line });
      if (typeof literal !== 'string') return;
      const names = objects.at(-1)?.names ?? [];
      if (/^\p{L}.{0,40}$/u.test(literal) && names.length < MAX_NAMING_COLUMNS) names.push(literal);
      for (const { value } of valuesInText(literal)) values.push({ value, label, line });
    },
  });
  return values;
}

function valuesInTable(text: string): Value[] {
  const delimiter = findDelimiter(text) ?? ',';
  const { skip, header } = findTextLayout(text, delimiter);
  const { rows } = splitRows(text, delimiter);
  const first = skip + Number(header);
  const columns = (header && rows[skip]) || [];
  const { mark } = findDecimalMark(rows.slice(first), delimiter);
  return rows.slice(first).flatMap((row, index) => {
    const names = row
      .filter((cell) => /^\s*\p{L}/u.test(cell) && !isNumeric(cell))
      .slice(0, MAX_NAMING_COLUMNS);
    const line = first + index + 1;
    return row.flatMap((cell, column) => {
      const label = `${columns[column]?.trim() || `column ${column + 1}`}, row ${index + 1}${names.length > 0 ? ` (${names.join(', ')})` : ''}`;
      const value = toNumber(cell, mark);
      if (Number.isFinite(value)) return { value, label, line };
      return /\d/.test(cell)
        ? numeralsIn(cell).map((numeral) => ({ value: numeral.value, label, line }))
        : [];
    });
  });
}

function valuesInNotebook(text: string): Value[] {
  return parseNotebook(text).cells.flatMap(({ outputs }, index) =>
    outputs.flatMap((output) =>
      'text' in output && output.kind !== 'error'
        ? valuesInText(output.kind === 'html' ? withoutTags(output.text) : output.text, `cell ${index + 1}, `)
        : [],
    ),
  );
}

function withoutTags(html: string): string {
  return html.replaceAll(
    /<(style|script)\b[^]*?(?:<\/\1>|$)|<[^<>]*>/gi,
    (markup) => ` ${markup.replaceAll(/[^\n]/g, '')}`,
  );
}

const READERS = new Map<string, (text: string) => Value[]>([
  ['json', (text) => valuesInJson(text)],
  ...['jsonl', 'ndjson'].map(
    (ending) =>
      [
        ending,
        (text: string) => text.split('\n').flatMap((row, index) => valuesInJson(row, index + 1, true)),
      ] as const,
  ),
  ...['csv', 'tsv', 'tab'].map((ending) => [ending, valuesInTable] as const),
  ...['txt', 'log', 'out', 'dat', 'md', 'typ', 'yaml', 'yml', 'toml', 'rout', ''].map(
    (ending) => [ending, (text: string) => valuesInText(text)] as const,
  ),
  [
    'tex',
    (text) =>
      valuesInText(
        text
          .split('\n')
          .map((row) =>
            plainTex(
              row
                .replaceAll(/(?<!\\)\{(?!,\})/g, ' {')
                .replaceAll(/\^ \{/g, '^{')
                .replaceAll('--', '–'),
            ),
          )
          .join('\n'),
      ),
  ],
  ['html', (text) => valuesInText(withoutTags(text))],
  ['ipynb', valuesInNotebook],
]);

export function holdsValues(path: string): boolean {
  return READERS.has(extensionOf(path));
}

export function valuesIn(path: string, text: string): Value[] {
  return unlessMalformed(text, () => READERS.get(extensionOf(path))?.(text) ?? []);
}

/** Of a notebook, only those in its code. */
export function valuesInCode(path: string, text: string): Value[] {
  if (extensionOf(path) !== 'ipynb') return unlessMalformed(text, () => valuesInText(text));
  return unlessMalformed(text, () =>
    parseNotebook(text).cells.flatMap(({ type, source }, index) =>
      type === 'code' ? valuesInText(source, `cell ${index + 1}, `) : [],
    ),
  );
}

function unlessMalformed(text: string, read: () => Value[]): Value[] {
  try {
    return text.includes('\0') ? [] : read();
  } catch (error) {
    if (error instanceof FormatError || error instanceof LimitError || error instanceof RangeError) return [];
    throw error;
  }
}
