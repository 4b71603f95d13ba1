import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { summarisePlddt } from '../../main/structures/plddt.ts';
import { openProtein } from '../../main/structures/protein-file.ts';
import { superpose } from '../../main/structures/rmsd.ts';
import { argumentsOf, parseStep, stepOf } from '../../main/structures/steps.ts';
import { Sandbox } from '../support/sandbox.ts';
import { CHAIN, mmcif, MOVED, pdb } from './fixtures.ts';

const { project } = new Sandbox(afterAll);
const scored = (score: (b: number) => number) => CHAIN.map((each) => ({ ...each, b: score(each.b) }));

function open(content: string | Buffer, name = content.includes('data_x') ? 'a.cif' : 'a.pdb') {
  writeFileSync(path.join(project, name), content);
  return openProtein({ file: path.join(project, name), path: name });
}

const fit = (model: string, choices = {}, reference = pdb()) =>
  superpose(open(reference), open(model), choices);

test('pLDDT is the same from either format and on either scale', () => {
  const confidence = { residues: 20, meanPlddt: 79, shareOver90: 0.5, shareOver70: 0.6 };
  const chains = [{ chain: 'A', ...confidence, rangesUnder70: ['1-2', '9', '11-12', '19'] }];
  const saved = gzipSync(`\uFEFF${pdb().replaceAll('\n', '\r\n')}`);
  for (const model of [open(pdb()), open(saved, 'A.PDB.gz'), open(mmcif(scored((b) => b / 100)))]) {
    expect(summarisePlddt(model)).toMatchObject({ ...confidence, chains, warnings: [] });
  }
  expect(summarisePlddt(open(`${pdb(CHAIN, '')}ENDMDL\n${pdb(MOVED)}`))).toMatchObject({
    chains,
    warnings: [expect.stringContaining('does not say'), expect.stringContaining('several models')],
  });
});

test.for([
  [pdb(CHAIN, 'EXPDTA    X-RAY DIFFRACTION'), 'experimental method'],
  [mmcif(CHAIN, "_exptl.method 'ELECTRON MICROSCOPY'"), 'experimental method'],
  [pdb(scored(() => 50)), 'all are 50'],
  [pdb(scored((b) => b * 2)), 'from 80 to 190'],
  [
    pdb(
      scored((b) => b / 5),
      '',
    ),
    'their mean is 15.8',
  ],
  [pdb().replaceAll(/ {2}1\.00.*/g, ''), 'some are missing'],
  [pdb([]), 'no amino acids'],
  [pdb([...CHAIN, ...CHAIN]), 'two residues are numbered 1 in chain A'],
  [pdb().slice(0, 290), 'three coordinates'],
  [mmcif().slice(0, -9), 'the end of its last atom'],
])('what is not a model with pLDDT is refused: %#', ([content, cause]) => {
  expect(() => summarisePlddt(open(content))).toThrow(cause);
});

test('residues are paired across another numbering, a tag, a mutation and a missing loop', () => {
  const changed = MOVED.with(0, { ...MOVED[0], name: 'MSE' }).with(14, { ...MOVED[14], name: 'ALA' });
  const tag = [98, 99, 100].map((number) => ({ ...MOVED[9], name: 'HIS', number }));
  // Either glycine could be the one that is left, and only the numbers tell.
  for (const [start, ranges] of [
    [
      4,
      [
        ['1-4', '101-104'],
        ['8-20', '108-120'],
      ],
    ],
    [
      7,
      [
        ['1-7', '101-107'],
        ['11-20', '111-120'],
      ],
    ],
  ] as const) {
    expect(fit(pdb([...tag, ...changed.toSpliced(start, 3)]))).toMatchObject({
      rmsdAngstrom: 0,
      chains: [{ reference: 'A', model: 'B', paired: 17, identical: 16, ranges }],
    });
  }
});

test('a fit is the best rotation, and never a reflection', () => {
  const placed = (place) => mmcif(CHAIN.map((each) => ({ ...each, place: place(each.place, each.number) })));
  expect(
    fit(
      placed(([x, y, z]) => [-x, -y, z]),
      {},
      mmcif(),
    ).rmsdAngstrom,
  ).toBe(0);
  // These two are Biopython's.
  expect(
    fit(
      placed(([x, y, z]) => [-x, y, z]),
      {},
      mmcif(),
    ).rmsdAngstrom,
  ).toBe(3.2112);
  const hinged = placed(([x, y, z], number) => [x + Math.max(0, number - 15), y, z]);
  expect(fit(hinged, {}, mmcif())).toMatchObject({
    rmsdAngstrom: 1.043,
    furthest: { 0: { model: 'A/PRO20' } },
  });
  expect(fit(hinged, { residues: '1-9, 12–15' }, mmcif())).toMatchObject({ rmsdAngstrom: 0, paired: 13 });
});

test('what cannot be paired is refused with the remedy', () => {
  const both = pdb([...CHAIN, ...MOVED]);
  expect(fit(both, { chains: 'A:B' }).paired).toBe(20);
  expect(fit(both, {}, both)).toMatchObject({ paired: 40, warnings: [expect.stringContaining('by name')] });
  expect(() => fit(both)).toThrow('Say which chains to pair, as in A:A');
  expect(() => fit(both, { chains: 'A:C' })).toThrow('no protein chain C. It has A, B');
  expect(() => fit(pdb(MOVED), { match: 'number' })).toThrow('too few to pair them by number');
  expect(() => fit(pdb(CHAIN.map((each) => ({ ...each, name: 'PRO' }))))).toThrow('structural aligner');
  expect(() => fit(pdb(), { residues: '20-90' })).toThrow('there are 1');
});

test('a step is checked, and survives being written as a command', () => {
  const wish = { verb: 'rmsd', files: ['a.pdb', 'in/b.cif.gz'], residues: '-3-10' };
  expect(parseStep(argumentsOf(stepOf(wish)).slice(2))).toEqual({ ...wish, output: 'in/b-on-a.rmsd.json' });
  for (const wrong of [{ output: 'a.pdb' }, { residues: '9-1' }, { chains: 'A:B,A:C' }, { chains: 'A:' }]) {
    expect(() => stepOf({ ...wish, ...wrong })).toThrow(Object.keys(wrong)[0]);
  }
});
