import type { Chart, ChartChoice, TableView } from '../../../shared/domain/table.ts';
import type { Row } from '../../../shared/formats/cells.ts';
import { LimitError } from '../../../shared/formats/format-error.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { shorten } from '../../../shared/wording.ts';
import type { Table } from './table.ts';
import { filterOf, TEXT_ORDER, type Values } from './values.ts';

type Point = Chart['series'][number]['points'][number];
type Plotted = Point & { series: string };
/** Calls back for each row that passes the filters, with the name of its series. */
type EachRow = (visit: (row: Row, series: string) => void) => Promise<void>;
type Drawn = Pick<Chart, 'rows' | 'shown'> & { points: Plotted[] };

const MAX_DOTS = 5000;
const LINE_STRETCHES = 2000;
const MAX_BARS = 40;
const MAX_CATEGORIES = 100_000;
const MAX_SERIES = 10;
const MAX_LABEL = 60;
const MISSING = '(missing)';
const OTHER = '(other)';

function numberIn({ number, name }: Values): (row: Row) => number {
  if (!number) throw new Problem('columnUnsuited', { column: name });
  return number;
}

export async function chartOf(table: Table, view: TableView, choice: ChartChoice): Promise<Chart> {
  const { store, values } = await table.scan();
  const passes = filterOf(view, values);
  const [y, group] = [choice.y, choice.group].map((index) =>
    index === undefined ? undefined : values(index),
  );
  const names = new Set<string>();
  const each: EachRow = async (visit) => {
    for await (const rows of store.pass()) {
      for (const row of rows.filter(passes)) {
        const name = group ? shorten(group.text(row) ?? MISSING, MAX_LABEL) : '';
        if (names.size < MAX_SERIES - 1) names.add(name);
        visit(row, names.has(name) ? name : OTHER);
      }
    }
  };
  const x = values(choice.x);
  const { points, ...counts } = await {
    scatter: () => scatter(each, numberIn(x), numberIn(y ?? x)),
    line: () => line(each, numberIn(x), numberIn(y ?? x)),
    bar: () => bars(each, x, y && numberIn(y)),
    histogram: () => histogram(each, numberIn(x)),
  }[choice.kind]();
  const series = Array.from(
    Map.groupBy(points, (point) => point.series),
    ([name, own]) => ({
      name,
      points: own.map(({ series: _series, ...point }) => point),
    }),
  );
  return { ...counts, series: series.toSorted((a, b) => TEXT_ORDER.compare(a.name, b.name)) };
}

/** A random sample, the same each time. Every nth row could fall in step with the data. */
async function scatter(each: EachRow, xOf: (row: Row) => number, yOf: (row: Row) => number): Promise<Drawn> {
  const points: Plotted[] = [];
  let [rows, seed] = [0, 1];
  await each((row, series) => {
    const [x, y] = [xOf(row), yOf(row)];
    if (!Number.isFinite(x + y)) return;
    rows += 1;
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    const place = rows <= MAX_DOTS ? rows - 1 : Math.floor((seed / 2 ** 32) * rows);
    if (place < MAX_DOTS) points[place] = { x, y, series };
  });
  return { points, rows, shown: points.length };
}

async function rangeOf(
  each: EachRow,
  xOf: (row: Row) => number,
): Promise<{ min: number; max: number; rows: number }> {
  const range = { min: Infinity, max: -Infinity, rows: 0 };
  await each((row) => {
    const x = xOf(row);
    if (!Number.isFinite(x)) return;
    range.min = Math.min(range.min, x);
    range.max = Math.max(range.max, x);
    range.rows += 1;
  });
  return range;
}

/** A long line keeps the lowest and the highest point of each stretch, so that no peak is lost. */
async function line(each: EachRow, xOf: (row: Row) => number, yOf: (row: Row) => number): Promise<Drawn> {
  const placeOf = (row: Row): number => (Number.isFinite(yOf(row)) ? xOf(row) : NaN);
  const { min, max, rows } = await rangeOf(each, placeOf);
  const stretches = new Map<string, Plotted[]>();
  await each((row, series) => {
    const point = { x: placeOf(row), y: yOf(row), series };
    if (!Number.isFinite(point.x)) return;
    const stretch =
      rows > MAX_DOTS ? Math.floor(((point.x - min) / (max - min)) * LINE_STRETCHES) : stretches.size;
    const [low = point, high = point] = stretches.get(`${stretch} ${series}`) ?? [];
    stretches.set(`${stretch} ${series}`, [point.y < low.y ? point : low, point.y > high.y ? point : high]);
  });
  const points = [...new Set([...stretches.values()].flat())].sort((a, b) => Number(a.x) - Number(b.x));
  return { points, rows, shown: points.length };
}

async function bars(each: EachRow, x: Values, yOf: ((row: Row) => number) | undefined): Promise<Drawn> {
  const categories = new Map<string, { rows: number; series: Map<string, { rows: number; sum: number }> }>();
  let rows = 0;
  await each((row, series) => {
    const [name, y] = [x.text(row) ?? MISSING, yOf?.(row) ?? 1];
    if (!Number.isFinite(y)) return;
    if (!categories.has(name)) categories.set(structuredClone(name), { rows: 0, series: new Map() });
    if (categories.size > MAX_CATEGORIES) throw new LimitError('100,000 different values to make bars of');
    const category = categories.get(name) as NonNullable<ReturnType<typeof categories.get>>;
    const bar = category.series.get(series) ?? { rows: 0, sum: 0 };
    category.series.set(series, { rows: bar.rows + 1, sum: bar.sum + y });
    category.rows += 1;
    rows += 1;
  });
  const commonest = [...categories].sort(([, a], [, b]) => b.rows - a.rows).slice(0, MAX_BARS);
  const points = commonest.flatMap(([name, category]) =>
    Array.from(category.series, ([series, bar]) => ({
      x: shorten(name, MAX_LABEL),
      y: yOf ? bar.sum / bar.rows : bar.rows,
      series,
    })),
  );
  return { points, rows, shown: commonest.reduce((sum, [, category]) => sum + category.rows, 0) };
}

/** Bins have a round width, and hold their lower edge. */
async function histogram(each: EachRow, xOf: (row: Row) => number): Promise<Drawn> {
  const { min, max, rows } = await rangeOf(each, xOf);
  const rough = (max - min) / Math.min(60, Math.max(5, 1.5 * Math.sqrt(rows))) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const tidy = (value: number): number => Number(value.toPrecision(14));
  const bins = new Map<string, Plotted>();
  await each((row, series) => {
    const bin = Math.floor(tidy(xOf(row) / width));
    if (!Number.isFinite(bin)) return;
    const point = bins.get(`${bin} ${series}`) ?? {
      x: tidy(bin * width),
      xEnd: tidy((bin + 1) * width),
      y: 0,
      series,
    };
    point.y += 1;
    bins.set(`${bin} ${series}`, point);
  });
  return { points: [...bins.values()].sort((a, b) => Number(a.x) - Number(b.x)), rows, shown: rows };
}
