const NAMES = 'MET LYS THR ALA TYR ILE GLY GLY GLN ARG SER PHE VAL HIS ASP TRP LEU GLU ASN PRO'.split(' ');
const SCORES = [40, 60, 95, 95, 95, 95, 80, 70, 65, 95];

/** A helix of twenty residues, whose mean pLDDT is 79. */
export const CHAIN = NAMES.map((name, at) => ({
  name,
  chain: 'A',
  number: at + 1,
  place: [2.3 * Math.cos(at * 1.745), 2.3 * Math.sin(at * 1.745), 1.5 * at],
  b: SCORES[at % SCORES.length],
}));

export function pdb(residues = CHAIN, header = 'TITLE     ALPHAFOLD MONOMER V2.0 PREDICTION'): string {
  const atoms = residues.map(({ name, chain, number, place, b }) => {
    const xyz = place.map((value) => value.toFixed(3).padStart(8)).join('');
    const record = name === 'MSE' ? 'HETATM' : 'ATOM  ';
    return `${record}    1  CA  ${name} ${chain}${String(number).padStart(4)}    ${xyz}  1.00${b.toFixed(2).padStart(6)}`;
  });
  return [header, ...atoms, 'HETATM    1 CA    CA A 901       0.000   0.000   0.000  1.00 10.00', ''].join(
    '\n',
  );
}

export function mmcif(residues = CHAIN, header = '_ma_qa_metric.type pLDDT'): string {
  const fields =
    'label_atom_id label_comp_id auth_asym_id auth_seq_id pdbx_PDB_ins_code Cartn_x Cartn_y Cartn_z B_iso_or_equiv';
  const atoms = residues.map(
    ({ name, chain, number, place, b }) => `CA ${name} ${chain} ${number} ? ${place.join(' ')} ${b}`,
  );
  return [
    'data_x',
    header,
    'loop_',
    ...fields.split(' ').map((field) => `_atom_site.${field}`),
    ...atoms,
    '',
  ].join('\n');
}

/** The same chain, turned, shifted and numbered from 101. */
export const MOVED = CHAIN.map(({ place: [x, y, z], number, ...residue }) => ({
  ...residue,
  chain: 'B',
  number: number + 100,
  place: [y + 5, z - 9, x],
}));
