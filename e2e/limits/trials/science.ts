import { readFileSync } from 'node:fs';
import path from 'node:path';
import { File, ready } from 'h5wasm/node';
import { expect, vi } from 'vitest';
import { superpose } from '../../../main/structures/rmsd.ts';
import { readModel } from '../../../renderer/panes/viewer/structures/mesh/read-model.ts';
import { readCrystal } from '../../../renderer/panes/viewer/structures/molecule/crystal.ts';
import { drawSmiles } from '../../../renderer/panes/viewer/structures/smiles/draw-smiles.ts';
import { readerOf } from '../../support/read-file.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { gltf } from '../../support/structure-files.ts';
import { sparse } from '../files.ts';
import { inPage } from '../in-page.ts';
import { cut, edge, heavy, keeps, letters, refused, times, type Trials } from '../trial.ts';

const VASP_HEADER = '1 1 1 1\n1\n1\nCAR\niron\n';

/** 3Dmol looks for a window as it loads. Later tests in this process must not find one. */
async function loadSurfaces() {
  vi.stubGlobal('window', globalThis).stubGlobal('document', {});
  return import('../../../renderer/panes/viewer/structures/molecule/surfaces.ts').finally(() =>
    vi.unstubAllGlobals(),
  );
}

const modelOf = (format: string, ...parts) =>
  readModel({ path: 'a', format, content: new Blob(parts), sideFiles: new Map() } as never);

const codingOf = (study: object) =>
  readerOf('a.qcode', JSON.stringify({ sources: [{ id: 1, text: 'x' }], ...study }))('coding');

/** The least square grid with so many cells. Only its diagonal has values. */
function anomalyOf(cells: number) {
  const rows = times(Math.ceil(Math.sqrt(cells)), (at) => `${at / 100},${at / 100},1\n`);
  return readerOf('a.anom', `lat,lon,K\n${rows.join('')}`);
}

async function treeOf(fill: (file: File) => void) {
  await ready;
  const file = new File(path.join(scratchFolder(), 'a.h5'), 'w');
  fill(file);
  file.close();
  return readerOf('a.h5', readFileSync(file.filename))('arrayTree');
}

export const science: Trials = {
  'Molecules and meshes': {
    'A structure or a mesh': refused('readerLimit', (size) =>
      readerOf('a.xyz', sparse(size, '1\n\nC 0 0 0\n'.padEnd(5000)))('molecule', { record: 0 }),
    ),
    'Atoms in a record': refused('atoms', (count) =>
      readerOf('a.xyz', `${count}\n\n${'C 0 0 0\n'.repeat(count)}`)('molecule', { record: 0 }),
    ),
    'Atoms in a filled cell': refused('in its cell', (count) => {
      const block = new Map([
        ...['a', 'b', 'c'].map((side) => [`_cell_length_${side}`, ['9']]),
        ...['x', 'y', 'z'].map((axis) => [`_atom_site_fract_${axis}`, times(count, () => '0.5')]),
        ['_space_group_symop_operation_xyz', ['x,y,z']],
      ] as [string, string[]][]);
      readCrystal(block, true);
    }),
    'Atoms under a surface': cut(
      async (count) =>
        !(await loadSurfaces()).allowsSurface(times(count, () => ({ x: 0, y: 0, z: 0 })) as never),
    ),
    'Å³ in the box of a surface': cut(async (volume) => {
      // The box has a margin of 5 Å.
      const atoms = [0, volume / 100 - 10].map((x) => ({ x, y: 0, z: 0 }));
      return !(await loadSurfaces()).allowsSurface(atoms as never);
    }),
    'Triangles in an isosurface': heavy(
      refused('triangles', async (count) => {
        // Where neighbours always differ in sign, each cell of the grid has at least four triangles.
        const side = Math.ceil(Math.cbrt(count / 4)) + 1;
        const values = times(side ** 3, (at) =>
          (Math.floor(at / side ** 2) + (Math.floor(at / side) % side) + (at % side)) % 2 ? 1 : -1,
        );
        const cube = `A\n\n1 0 0 0\n${side} 1 0 0\n${side} 0 1 0\n${side} 0 0 1\n7 7.0 0 0 0\n${values.join('\n')}\n`;
        (await loadSurfaces()).cubeSurfaces(cube, 0.5);
      }),
    ),
    'Characters in a SMILES string': cut(
      (length) => drawSmiles({ strings: ['?'.repeat(length)] })[0].fault === 'tooLong',
    ),
    'Lines of SMILES': heavy(
      refused('molecules', (count) => readerOf('a.smi', 'C\n'.repeat(count))('smiles', { page: 0 })),
    ),
    'Triangles in a mesh': refused('triangles', (count) => {
      const header = Buffer.alloc(84);
      header.writeUInt32LE(count, 80);
      return readerOf('a.stl', sparse(header.length + 50 * count, header))('mesh');
    }),
    'Vertices in a mesh': heavy(
      refused('vertices', (count) => {
        const axes = ['x', 'y', 'z'].map((axis) => `property uchar ${axis}\n`).join('');
        return modelOf(
          'ply',
          `ply\nformat binary_little_endian 1.0\nelement vertex ${count}\n${axes}end_header\n`,
          Buffer.alloc(3 * count),
        );
      }),
    ),
    'Parts of a mesh': refused('parts', (count) =>
      modelOf('obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\n', 'o a\nf 1 2 3\n'.repeat(count)),
    ),
    'Side files of a scene': edge('side files', (count) => {
      const scene = {
        ...JSON.parse(gltf('a.bin')),
        images: times(count - 1, (at) => ({ uri: `${at}.png` })),
      };
      return readerOf('a.gltf', JSON.stringify(scene))('mesh');
    }),
    'All side files of a scene': inPage('of side files', (size) => ({
      'a.gltf': gltf('a.bin'),
      'a.bin': sparse(size),
    })),
    'Residues in a chain that is superposed': refused('residues', (count) => {
      const protein = { path: 'a.pdb', chains: new Map([['A', Array(count)]]) } as never;
      superpose(protein, protein, {});
    }),
  },
  Genomes: {
    'Features on a chromosome': heavy(
      refused('features', (count) =>
        readerOf('a.bed', 'c\t0\t1\n'.repeat(count))('trackWindow', { place: { chromosome: 'c' } }),
      ),
    ),
    'Features in and around the view': cut(async (count) => {
      const { items } = await readerOf('a.bed', 'c\t0\t1\n'.repeat(count))('trackWindow', {
        place: { chromosome: 'c' },
      });
      return !items;
    }),
    'Chromosomes of a track': keeps(async (count) => {
      const read = readerOf('a.bed', times(count, (at) => `c${at}\t0\t1\n`).join(''));
      expect(await read('summary')).toMatchObject({ recordsOnUnlistedChromosomes: 1 });
      return (await read('trackExtents')).length;
    }),
    'Sequences listed': heavy(
      cut(
        async (count) =>
          !(await readerOf('a.fasta', '>a\nA\n'.repeat(count))('sequences', { page: 0 })).isComplete,
      ),
    ),
  },
  'Array and study files': {
    'Nodes in a tree of datasets': heavy(
      cut(
        async (count) => !(await treeOf((file) => times(count, (at) => file.create_group(`${at}`)))).complete,
      ),
    ),
    'Levels of a tree of datasets': cut(async (depth) => {
      const nest = (group, levels: number) => levels > 0 && nest(group.create_group('a'), levels - 1);
      return !(await treeOf((file) => nest(file, depth))).complete;
    }),
    'Energies in a DOSCAR': refused('energies', (count) =>
      readerOf(
        'DOSCAR',
        `1 1 0 0\n1\n1\nCAR\niron\n1 0 ${count} 0 1\n${'0 1 1\n'.repeat(count)}`,
      )('densityOfStates'),
    ),
    'Energies in an EIGENVAL': refused('energies', (count) =>
      readerOf(
        'EIGENVAL',
        `${VASP_HEADER}8 1 ${count}\n\n0 0 0 1\n${times(count, (at) => `${at + 1} 0\n`).join('')}`,
      )('bands'),
    ),
    'Characters of text in a `.qcode`': refused('characters', (length) =>
      codingOf({ sources: [{ id: 1, text: letters(length) }] }),
    ),
    'Codes in a `.qcode`': edge('codes', (count) => codingOf({ codes: times(count, (name) => ({ name })) })),
    'Annotations in a `.qcode`': refused('annotations', (count) =>
      codingOf({ annotations: times(count, () => ({ source: '1', code: 'a', start: 0, end: 1 })) }),
    ),
    'Cells in an `.anom`': refused('cells', (count) => anomalyOf(count)('anomaly')),
    'Cells in an `.anom` that `inspect` reads': refused('grid cells', (count) => anomalyOf(count)('summary')),
    'Entries in a `.phase`': edge('entries', (count) => {
      const entries = times(count, () => ({
        formula: 'Li',
        composition: { Li: 1 },
        formation_energy_per_atom: 0,
      }));
      return readerOf('a.phase', JSON.stringify({ elements: ['Li', 'O'], entries }))('phases');
    }),
  },
};
