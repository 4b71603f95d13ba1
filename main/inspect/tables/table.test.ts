import { gzipSync } from 'node:zlib';
import { tableFromArrays, tableToIPC } from '@uwdata/flechette';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readerOf } from '../../../e2e/support/read-file.ts';
import { radixSort } from './order.ts';

const CLEAN = 'id,gene,mass,day\n007,SEPT2,1.5,2024-03-01\n008,1E5,NA,2024-03-14\n009,Na,-2.25,2024-03-20\n';
const SEMICOLONS = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

const describeCsv = (content, reading = {}) => readerOf('a.csv', content)('tableDescription', { reading });
const cellsOf = ({ rows }) => rows.map(({ cells }) => cells.join('|'));

describe('tables as people save them', () => {
  test('a clean one keeps its identifiers, and takes no missing value for zero', async () => {
    const ask = readerOf('a.csv', CLEAN);
    expect((await ask('tableDescription')).columns).toMatchObject([
      { type: 'text' },
      { type: 'text', missing: 0 },
      { type: 'number', missing: 1, mean: -0.375 },
      { type: 'date', latest: '2024-03-20' },
    ]);
    expect(cellsOf(await ask('tableRows'))[0]).toBe('007|SEPT2|1.5|2024-03-01');
  });

  test.for(
    Object.entries({
      'semicolons and decimal commas': SEMICOLONS,
      'quoted decimal commas': CLEAN.replaceAll(/(-?\d)\.(\d+)/g, '"$1,$2"'),
      tabs: CLEAN.replaceAll(',', '\t'),
      'a mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
      'a title': `Masses, in grams\nMade: 2024,by hand\n\n${CLEAN}`,
      'a padded title': `Masses;;;\n;;;\n${SEMICOLONS}`,
      comments: `# a, b, c, d\n${CLEAN.replace('\n009', '\n# checked\n009')}`,
      'a header in a comment': `# ${CLEAN}`,
      'empty rows and trailing separators': `\n${CLEAN.replaceAll('\n', ',,\n\n,,,,,\n')}`,
      'an empty first column': CLEAN.replaceAll(/^(?=.)/gm, ','),
      'spaces after commas': CLEAN.replaceAll(',', ', '),
      asterisks: CLEAN.replace('NA', '***'),
      'days first': CLEAN.replaceAll(/2024-03-(\d\d)/g, '$1.03.2024'),
      'months by name': CLEAN.replaceAll(/2024-03-(\d\d)/g, '"Mar $1, 2024"'),
    }),
  )('%s', async ([, content]) => {
    const factsOf = async (text) => {
      const { rows, summary, notes } = await readerOf('a.csv', text)('summary');
      return { rows, summary, notes };
    };
    expect(await factsOf(content)).toEqual(await factsOf(CLEAN));
  });

  test.for([
    ['1,2\n3,4\n', ['Column 1', 'Column 2'], 2],
    ['a,76\nb,150\n', ['Column 1', 'Column 2'], 2],
    ['country,1990,1991\nPeru,2,3\n', ['country', '1990', '1991'], 1],
    ['x\ty\nr1\t1\t2\nr2\t3\t4\n', ['Column 1', 'x', 'y'], 2],
    [',x\n0,5\n1,6\n', ['Column 1', 'x'], 2],
    ['mass\n1,5\n2,5\n', ['mass'], 2],
    ['colour,name\n#ff0000,red\n', ['colour', 'name'], 1],
    ['a,b\n', ['a', 'b'], 0],
    ['a,b,note\n1,2,\n3,4,\n', ['a', 'b', 'note'], 2],
    ['name,town\nAda,London\n', ['name', 'town'], 1],
  ])('finds the header of %j', async ([content, names, count]) => {
    const { columns, rows } = await describeCsv(content);
    expect([columns.map(({ name }) => name), rows]).toEqual([names, count]);
  });

  test.for([
    ['day\n01/02/2024\n03/04/2024\n', 'datesAmbiguous', { dateOrder: 'dmy' }, { latest: '2024-04-03' }],
    ['n\tm\n1,234\t1\n2,500\t2\n', 'decimalAmbiguous', { decimal: ',' }, { max: 2.5 }],
    [Buffer.from('µg,b\n1,2\n', 'latin1'), 'encodingDoubtful', { encoding: 'windows-1252' }, { name: 'µg' }],
  ])('says what is in doubt, until the user settles it: %#', async ([content, code, reading, column]) => {
    expect((await describeCsv(content)).notes).toMatchObject([{ code }]);
    const { notes, columns } = await describeCsv(content, reading);
    expect([notes, columns[0]]).toMatchObject([[], column]);
  });

  test('points at a category that is spelt in two ways, but not at names that do not repeat', async () => {
    expect((await describeCsv('strain,od\nWT,1\nWT,2\nwt ,3\nWT,4')).notes).toMatchObject([
      { code: 'spellingsDiffer', params: { column: 'strain', one: 'WT', other: 'wt' } },
    ]);
    expect((await describeCsv('gene,od\nTP53,1\nTp53,2\nMYC,3')).notes).toEqual([]);
  });

  test('points at a row of totals', async () => {
    expect((await describeCsv('a,b\nx,2\ny,3\nTotal,5')).notes).toMatchObject([{ code: 'totalRowCounted' }]);
  });

  test('points at a short row, and at a word among numbers', async () => {
    const { notes } = await describeCsv('a,b\n1,2\n<0.1,3\n5');
    expect(notes.map(({ message }) => message)).toEqual([
      expect.stringContaining('row 3, with 1 for 2'),
      expect.stringContaining('"<0.1" in row 2'),
    ]);
  });
});

describe('a long table', () => {
  const records = Array.from({ length: 9000 }, (_, n) => ({
    n,
    value: n % 100 === 0 ? null : (n * 7919) % 9001,
    note: `plate ${n % 12}${n % 7 === 0 ? ',\n"é"' : ''}`,
  }));
  const csv = `n,value,note\r\n${records.map(({ n, value, note }) => `${n},${value ?? ''},"${note.replaceAll('"', '""')}"\r\n`).join('')}`;
  const columns = Object.fromEntries(
    ['n', 'value', 'note'].map((name) => [name, records.map((record) => record[name])]),
  );

  test.for([
    ['a.csv', csv],
    ['a.csv.gz', gzipSync(csv)],
    ['a.ndjson', records.map((record) => JSON.stringify(record)).join('\n')],
    ['a.feather', tableToIPC(tableFromArrays(columns), { format: 'file' })],
  ])('%s is paged, sorted and filtered', async ([name, content]) => {
    const ask = readerOf(name, content);
    const shown = (list) => list.map(({ n, value, note }) => `${n}|${value ?? ''}|${note}`);
    expect(cellsOf(await ask('tableRows', { offset: 8950 }))).toEqual(shown(records.slice(8950)));

    const view = {
      sort: { column: 1, descending: true },
      filters: [{ column: 0, test: 'atLeast', value: '100' }],
      search: 'É',
    };
    const expected = records
      .filter(({ n }) => n >= 100 && n % 7 === 0)
      .toSorted((a, b) => (b.value ?? -1) - (a.value ?? -1));
    expect(cellsOf(await ask('tableRows', { view, limit: 2000 }))).toEqual(shown(expected));
    expect(
      cellsOf(await ask('tableRows', { view: { sort: { column: 2, descending: true } }, limit: 1 }))[0],
    ).toContain('plate 11');
  });

  test('charts count every row, and a thinned line keeps its peak', async () => {
    const chartOf = (chart) => readerOf('a.csv', csv)('tableChart', { chart });
    const heights = ({ series }) => series.flatMap(({ points }) => points.map(({ y }) => y));
    expect(heights(await chartOf({ kind: 'histogram', x: 1, group: 2 })).reduce((sum, y) => sum + y)).toBe(
      8910,
    );
    expect(await chartOf({ kind: 'scatter', x: 0, y: 1 })).toMatchObject({ rows: 8910, shown: 5000 });
    expect(Math.max(...heights(await chartOf({ kind: 'line', x: 0, y: 1 })))).toBe(
      Math.max(...columns.value),
    );
    expect(
      heights(
        await readerOf('a.csv', 'k,v\na,1\na,2\na,NA\nb,5')('tableChart', {
          chart: { kind: 'bar', x: 0, y: 1 },
        }),
      ),
    ).toEqual([1.5, 5]);
    await expect(chartOf({ kind: 'line', x: 2, y: 1 })).rejects.toMatchObject({ code: 'columnUnsuited' });
  });
});

test('exported cells are never formulas, and numbers stay numbers', async () => {
  const ask = readerOf('a.csv', '=name,b\n=1+1,-2.5\n@SUM(A1),+3e4\n-1+1," =2"\n');
  expect(await ask('tableExport', { delimiter: ',', header: true })).toBe(
    "'=name,b\n'=1+1,-2.5\n'@SUM(A1),+3e4\n'-1+1,' =2",
  );
});

test('the radix sort agrees with a stable comparison, and puts NaN last', async () => {
  const agrees = (keys: number[]) => {
    const order = Uint32Array.from(keys.keys());
    const compare = (a, b) => Number.isNaN(a) - Number.isNaN(b) || (a > b) - (a < b);
    expect([...radixSort(order.slice(), Float64Array.from(keys))]).toEqual(
      [...order].sort((a, b) => compare(keys[a], keys[b])),
    );
  };
  await fc.assert(fc.property(fc.array(fc.oneof(fc.double(), fc.constantFrom(0, -0, NaN, 1))), agrees), {
    seed: 6,
    numRuns: 60,
  });
});
