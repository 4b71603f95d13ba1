import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import type { Trials } from './trial.ts';

const SCORES = [40, 60, 95, 95, 95, 95, 80, 80, 65, 95];
const HELIX = SCORES.map((_, n) => [2.3 * Math.cos(n * 1.745), 2.3 * Math.sin(n * 1.745), 1.5 * n]);

function pdb(places: number[][]): string {
  const atoms = places.map((place, n) => {
    const xyz = place.map((value) => value.toFixed(3).padStart(8)).join('');
    return `ATOM      1  CA  ALA A${String(n + 1).padStart(4)}    ${xyz}  1.00${SCORES[n].toFixed(2).padStart(6)}`;
  });
  return [...atoms, 'HETATM    1 CA    CA A 101       0.000   0.000   0.000  1.00 10.00'].join('\n');
}

function mmcif(places: number[][]): string {
  const fields =
    'group_PDB label_atom_id label_comp_id auth_asym_id auth_seq_id pdbx_PDB_ins_code Cartn_x Cartn_y Cartn_z';
  const atoms = places.map((place, n) => `ATOM CA ALA B ${n + 101} ? ${place.join(' ')}`);
  return ['data_x', 'loop_', ...fields.split(' ').map((field) => `_atom_site.${field}`), ...atoms].join('\n');
}

export const DOMAINS: Trials = {
  genomics(trial) {
    trial.write({
      'reference.fa': '>chr1 first\nACGTac\ngtNN\n>chr2\nTTTT\n',
      'right.vcf.gz': gzipSync('##fileformat=VCFv4.2\nchr1\t1\t.\tA\tG\nchr1\t6\t.\tCGT\tC\n'),
      'shifted.vcf': 'chr1\t2\t.\tA\tG\n1\t1\t.\tA\tG\n',
      'peaks.bed': 'track name=x\nchr2\t0\t4\nchr2\t1\t5\n',
    });
    expect(trial.run('check_reference.py right.vcf.gz reference.fa')).toBe('Checked 2 of 2 records.\n');
    expect(trial.run('check_reference.py shifted.vcf reference.fa', 1)).toMatch(
      /another REF.*: 1\. Its names/s,
    );
    expect(trial.run('check_reference.py peaks.bed reference.fa', 1)).toContain('1 of 2 records outside');
  },

  metabolomics(trial) {
    trial.write({
      'injections.csv': 'Injection,Type\ns1,sample\ns2,sample\ns3,Sample\nq1,QC\nq2,QC\nq3,QC\nb,blank\n',
      'peaks.csv': [
        'feature,mz,s1,s2,s3,q1,q2,q3,b',
        'good,1,50,100,150,90,100,110,0',
        'noisy,2,10,200,400,50,100,150,1',
        'flat,3,90,100,110,90,100,110,',
        'solvent,4,50,100,150,90,100,110,80',
        'rare,5,50,100,150,99,100,0,0',
      ].join('\n'),
    });
    expect(trial.run('feature_quality.py peaks.csv injections.csv quality.csv')).toContain('Kept 1 of 5');
    const [, good, ...others] = trial.read('quality.csv').trim().split('\n');
    expect(good).toBe('good,100,10,20,inf,True,');
    expect(others.map((row) => row.split(',').at(-1))).toEqual([
      'qc_rsd',
      'd_ratio',
      'blank_ratio',
      'qc_detected',
    ]);
  },

  'structural-biology'(trial) {
    trial.write({
      'model.pdb': pdb(HELIX),
      'moved.cif': mmcif(HELIX.map(([x, y, z]) => [y + 5, z - 9, x])),
      'mirrored.pdb': pdb(HELIX.map(([x, y, z]) => [-x, y, z])),
    });
    const result = (line: string) => JSON.parse(trial.run(`structure.py ${line} --output result.json`));
    expect(result('plddt model.pdb').A).toEqual({
      residues: 10,
      mean: 80,
      share_over_90: 0.5,
      share_over_70: 0.7,
      ranges_under_70: [
        [1, 2],
        [9, 9],
      ],
    });
    expect(result('rmsd model.pdb moved.cif --offset -100')).toMatchObject({
      rmsd_angstrom: expect.closeTo(0, 2),
      paired: 10,
    });
    expect(result('rmsd model.pdb mirrored.pdb').rmsd_angstrom).toBeGreaterThan(2);
    expect(trial.run('structure.py rmsd model.pdb moved.cif --output result.json', 1)).toContain('--offset');
  },

  'data-science'(trial) {
    const table = (from: number, to: number) =>
      [
        'patient,day,age,billed,outcome',
        ...Array.from({ length: to - from }, (_, index) => from + index).map(
          (n) =>
            `p${n},2024-01-${10 + n},${40 + ((n * 7) % 23)},${(n % 2) * 100 + n},${n % 2 ? 'yes' : 'no'}`,
        ),
      ].join('\n');
    trial.write({ 'train.csv': table(0, 12), 'test.csv': table(12, 18), 'leaky.csv': table(10, 18) });
    const flags = '--target outcome --group patient --time day';
    expect(trial.run(`check_split.py train.csv test.csv ${flags} --ignore billed`)).toContain(
      'None of these',
    );
    expect(trial.run(`check_split.py train.csv leaky.csv ${flags}`, 1)).toMatch(
      /^2 of 8 test rows.*\n2 values of patient.*\n2 test rows are not later.*\nbilled alone.*\n$/,
    );
  },
};
