import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch.ts';
import { runJob } from './jobs.ts';
import { Source } from './source.ts';

async function read(job, name: string, content: string) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, content);
  using source = new Source({ file, path: name });
  return await runJob(source, job, {});
}

describe('a DOSCAR', () => {
  /** Two energies and two sites, all with the same columns. */
  function doscar(total: string, columns: string, sites = 2): string {
    const block = (row: string) => `1 0 2 0.5 1\n0 ${row}\n1 ${row}\n`;
    return `2 2 1 0\n1\n1\nCAR\niron\n${block(total)}${block(columns).repeat(sites)}`;
  }
  const counting = (length: number) => Array.from({ length }, (_, at) => at + 1).join(' ');
  const magnetic = (orbitals: number) => '1 0.2 -0.3 0.5 '.repeat(orbitals);

  test.for([
    ['by l, with spin', '1 1 1 1', counting(6), { s: [2, 4], p: [6, 8], d: [10, 12] }],
    ['by l and m, with f', '1 1', counting(16), { s: [2], p: [18], d: [70], f: [182] }],
    ['non-collinear by l, with f', '1 1', magnetic(4), { s: [2], p: [2], d: [2], f: [2] }],
    ['non-collinear by l and m', '1 1', magnetic(9), { s: [2], p: [6], d: [10] }],
    ['in wrapped rows', '1 1', `${magnetic(9)}\n${magnetic(7)}`, { s: [2], p: [6], d: [10], f: [14] }],
    ['in an unknown layout', '1 1', counting(5), {}],
  ] as const)('projected %s', async ([, total, columns, sums]) => {
    const { orbitals } = await read('densityOfStates', 'DOSCAR', doscar(total, columns));
    const last = orbitals.map(({ name, density }) => [name, density.map((values) => values[1])]);
    expect(Object.fromEntries(last)).toEqual(sums);
  });

  test('that ends between two sites is cut off', async () => {
    await expect(read('densityOfStates', 'DOSCAR', doscar('1 1', counting(3), 1))).rejects.toThrow(
      'before site 2 of 2',
    );
  });
});

describe('an anomaly grid', () => {
  test('takes its values from the column after the place', async () => {
    expect(await read('anomaly', 'a.anom', 'year,lat,lon,K\n2020,0,0,-\n2020,0,5,0\n')).toMatchObject({
      unit: 'K',
      values: [null, 0],
    });
  });

  test.for(['0.5,0.5,"1,234.5"', '0,5;0,5;1.234,5', '"0,5","0,5","1234,5"', '0.5\t0.5\t1234.5'])(
    'reads the row %s',
    async (row) => {
      expect(await read('anomaly', 'a.anom', `lat,lon,K\n${row}\n`)).toMatchObject({
        latitudes: [0.5],
        values: [1234.5],
      });
    },
  );

  test.for([
    ['lat,lon,K\n0,5,1,5\n', 'line 2 has more cells than the header'],
    ['year,lat,lon,K\n2020,0,5,1\n2021,0,5,2\n', 'latitude 0, longitude 5 has two values'],
    [',0,5,10\n0,1,2,3\n5,1', 'before the end of its last row'],
  ])('is refused with the cause: %#', async ([content, cause]) => {
    await expect(read('anomaly', 'a.anom', content)).rejects.toThrow(cause);
  });
});

test('two sources of one id are refused, since a quote could be from either', async () => {
  const sources = [
    { id: 1, text: 'yes' },
    { id: '1', text: 'no' },
  ];
  await expect(read('coding', 'a.qcode', JSON.stringify({ sources }))).rejects.toThrow(
    'two sources have the id "1"',
  );
});
