import type { Comparison, NumberRow } from '../../../shared/domain/comparison.ts';
import { Problem } from '../../../shared/problems/problem.ts';

const MAX_ROWS = 200;
/** However few digits are given, values further apart than this do not pass for the same. */
const MAX_ROUNDING = 0.05;
const ORDER: NumberRow['agreement'][] = ['different', 'rounding', 'same', 'alone'];

/** A named number. `text` is as `Number` reads it, with the digits that were given. */
export interface Quantity {
  name: string;
  text: string;
  file: string | null;
}

/** As many rows as a person could read, and a note of the rest. */
export function tabulateNumbers(columns: Quantity[][]): Pick<Comparison, 'numbers' | 'notes'> {
  const numbers = alignNumbers(columns);
  const count = numbers.splice(MAX_ROWS).length;
  return {
    numbers,
    notes: count > 0 ? [new Problem('numbersLeftOut', { limit: MAX_ROWS, count }).report] : [],
  };
}

/** Lines up each agent's numbers by name, differences first. Agents seldom choose the same name for a file. */
export function alignNumbers(columns: Quantity[][]): NumberRow[] {
  const keyOf = ({ name, file }: Quantity): string => `${file === null} ${plain(name)}`;
  const ambiguous = new Set(
    columns.flatMap((column) =>
      [...Map.groupBy(column, keyOf)]
        .filter(([, namesakes]) => new Set(namesakes.map(({ file }) => file)).size > 1)
        .map(([key]) => key),
    ),
  );
  const rows = new Map<string, Omit<NumberRow, 'agreement'>>();
  for (const [index, column] of columns.entries()) {
    const counts = new Map<string, number>();
    for (const quantity of column) {
      const { name, text, file } = quantity;
      const qualified = ambiguous.has(keyOf(quantity)) ? `${name} (${file})` : name;
      const kind = keyOf({ ...quantity, name: qualified });
      // A name that is used again, for another value, gets a row of its own.
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      const row = rows.get(`${kind} ${count}`) ?? { name: qualified, values: columns.map(() => null) };
      row.values[index] = { text, file };
      rows.set(`${kind} ${count}`, row);
    }
  }
  return [...rows.values()]
    .map((row) => ({ ...row, agreement: agreementOf(row.values.flatMap((value) => value?.text ?? [])) }))
    .sort((a, b) => ORDER.indexOf(a.agreement) - ORDER.indexOf(b.agreement));
}

/** `R²`, `r2` and `R_2` are one name, and so are `meanMass` and `mean mass`. */
export function plain(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_^]|(?<=\p{L})[-.]|[-.](?=\p{L})/gu, '');
}

function agreementOf(texts: string[]): NumberRow['agreement'] {
  if (texts.length < 2) return 'alone';
  if (new Set(texts.map(Number)).size === 1) return 'same';
  return texts.every((a) => texts.every((b) => roundAlike(a, b))) ? 'rounding' : 'different';
}

function roundAlike(a: string, b: string): boolean {
  const size = Math.max(Math.abs(Number(a)), Math.abs(Number(b)));
  const leeway = Math.min(Math.max(lastPlaceOf(a), lastPlaceOf(b)) / 2, size * MAX_ROUNDING);
  // The last digits of a double depend on the order in which it was summed.
  return Math.abs(Number(a) - Number(b)) <= leeway + size * 1e-12;
}

function lastPlaceOf(text: string): number {
  const [digits = '', exponent = '0'] = text.toLowerCase().split('e');
  return 10 ** (Number(exponent) - (digits.split('.')[1]?.length ?? 0));
}
