import type { Reading, TableDescription, TablePage, TableView } from '../../../shared/domain/table.ts';
import type { Row } from '../../../shared/formats/cells.ts';
import { shorten } from '../../../shared/wording.ts';
import type { Source } from '../source.ts';
import { openRows } from './open.ts';
import { orderOf } from './order.ts';
import type { RowSource } from './row-source.ts';
import { breathing, RowStore } from './row-store.ts';
import { Survey } from './survey.ts';
import { isFiltered, type ValuesOf, valuesOf } from './values.ts';

export interface PageRequest {
  offset: number;
  limit: number;
  columnOffset: number;
  columnLimit: number;
}

interface Scan {
  description: TableDescription;
  store: RowStore;
  values: ValuesOf;
}

const PREVIEW_ROWS = 100;
const PREVIEW_COLUMNS = 50;
const MAX_SHOWN_CHARACTERS = 2000;
const TABLES_KEPT = 3;
const ORDERS_KEPT = 2;

/** Keeps the last few results, including those still to come. */
function remembered<Value>(
  memory: Map<string, Value>,
  most: number,
  about: object,
  make: () => Value,
): Value {
  const key = JSON.stringify(about);
  const value = memory.get(key) ?? make();
  memory.delete(key);
  memory.set(key, value);
  for (const old of [...memory.keys()].slice(0, -most)) memory.delete(old);
  return value;
}

const opened = new WeakMap<Source, Map<string, Promise<Table>>>();

export function openTable(source: Source, reading: Reading): Promise<Table> {
  const tables = opened.get(source) ?? new Map<string, Promise<Table>>();
  opened.set(source, tables);
  return remembered(
    tables,
    TABLES_KEPT,
    reading,
    async () => new Table(await openRows(source, reading), reading),
  );
}

function shownRow(row: Row, number: number, columns: { index: number }[]): TablePage['rows'][number] {
  const cells = columns.map(({ index }) => row[index] ?? null);
  return { number: number + 1, cells: cells.map((cell) => cell && shorten(cell, MAX_SHOWN_CHARACTERS)) };
}

/** One way of reading one file or sheet. It passes over the file once, and once more for each sort or filter. */
export class Table {
  readonly #source: RowSource;
  readonly #reading: Reading;
  readonly #orders = new Map<string, Promise<Uint32Array>>();
  #scan: Promise<Scan> | undefined;

  constructor(source: RowSource, { dateOrder }: Reading) {
    this.#source = source;
    this.#reading = { ...source.reading, ...(dateOrder && { dateOrder }) };
  }

  async preview(): Promise<TableDescription & { page: TablePage }> {
    const first: Row[] = [];
    for await (const { rows } of this.#source.blocks()) {
      first.push(...rows.slice(0, PREVIEW_ROWS - first.length));
      if (first.length === PREVIEW_ROWS) break;
    }
    const survey = new Survey(this.#source, this.#reading);
    survey.add(first);
    const description = survey.describe();
    const columns = description.columns.slice(0, PREVIEW_COLUMNS);
    return {
      ...description,
      page: { total: first.length, rows: first.map((row, at) => shownRow(row, at, columns)) },
    };
  }

  /** In constant memory, as it keeps nothing for later. */
  async survey(onBlock?: RowStore['add']): Promise<TableDescription> {
    const survey = new Survey(this.#source, this.#reading);
    for await (const block of breathing(this.#source.blocks())) {
      survey.add(block.rows);
      onBlock?.(block);
    }
    return survey.describe();
  }

  scan(): Promise<Scan> {
    const store = new RowStore(this.#source);
    this.#scan ??= this.survey((block) => store.add(block)).then((description) => ({
      description,
      store,
      values: (index) => valuesOf(description, index, this.#source.textColumns?.has(index) ?? false),
    }));
    return this.#scan;
  }

  async describe(): Promise<TableDescription> {
    return (await this.scan()).description;
  }

  /** The numbers of some of a view's rows, from 0, and how many it has. */
  async locate(
    view: TableView,
    offset: number,
    limit: number,
  ): Promise<{ total: number; numbers: Uint32Array }> {
    const { description, store, values } = await this.scan();
    const { rows: total } = description;
    if (!view.sort && !isFiltered(view)) {
      const length = Math.max(0, Math.min(limit, total - offset));
      return { total, numbers: Uint32Array.from({ length }, (_, at) => offset + at) };
    }
    const order = await remembered(this.#orders, ORDERS_KEPT, view, () =>
      orderOf(store.pass(), total, view, values),
    );
    return { total: order.length, numbers: order.subarray(offset, offset + limit) };
  }

  async page(view: TableView, { offset, limit, columnOffset, columnLimit }: PageRequest): Promise<TablePage> {
    const { description, store } = await this.scan();
    const columns = description.columns.slice(columnOffset, columnOffset + columnLimit);
    const { total, numbers } = await this.locate(view, offset, limit);
    return { total, rows: await store.fetch(numbers, (row, number) => shownRow(row, number, columns)) };
  }
}
