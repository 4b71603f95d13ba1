import { readCifBlocks } from './cif.ts';
import { FormatError } from './format-error.ts';
import type { Lines } from './lines.ts';

export type Point = [x: number, y: number, z: number];

/** An amino acid, by its alpha carbon. Chains and numbers are the author's. */
export interface Residue {
  chain: string;
  number: number;
  insertion: string;
  /** Of the standard amino acid that it is, or was made from. */
  name: string;
  position: Point;
  bFactor: number;
}

/** Where a file says that its coordinates came from. */
export type ModelOrigin = 'experiment' | 'prediction' | 'unstated';

export interface Protein {
  chains: Map<string, Residue[]>;
  origin: ModelOrigin;
  hasOtherModels: boolean;
}

/** The text of `CIF_FIELDS` or of `PDB_COLUMNS`, which are in one order. */
type AtomRow = string[];

const CIF_FIELDS = [
  'atom_id',
  'comp_id',
  'asym_id',
  'seq_id',
  'pdbx_pdb_ins_code',
  'cartn_x',
  'cartn_y',
  'cartn_z',
  'b_iso_or_equiv',
  'group_pdb',
];
const PDB_COLUMNS = [
  [12, 16],
  [17, 20],
  [21, 22],
  [22, 26],
  [26, 27],
  [30, 38],
  [38, 46],
  [46, 54],
  [60, 66],
  [0, 6],
];
const PDB_COORDINATES_END = 54;
const CIF_TAGS = new RegExp(
  `^_(atom_site_(auth_|label_)?(${CIF_FIELDS.join('|')}|pdbx_pdb_model_num)|exptl_method|ma_qa_metric_type)$`,
);

const PREDICTED = /^(HEADER|TITLE|REMARK).*(alphafold|colabfold|esmfold|openfold|plddt)|^plddt$/im;
const MEASURED = /^(EXPDTA +|_exptl_method\n"?)(?! |theoretical)/im;

/** Common modifications, which are written as HETATM, and force fields' names for states of protonation. */
const PARENTS = new Map(
  Object.entries({
    ASP: 'ASH',
    CYS: 'CSO CSD CME OCS CYX CYM',
    GLU: 'GLH PCA CGU',
    HIS: 'HID HIE HIP HSD HSE HSP',
    LYS: 'MLY M3L ALY KCX LLP LYN',
    MET: 'MSE FME',
    PRO: 'HYP',
    SER: 'SEP',
    THR: 'TPO',
    TYR: 'PTR TYS',
  }).flatMap(([parent, names]) => names.split(' ').map((name) => [name, parent] as const)),
);

/** `header` is a PDB file's lines, or a CIF file's tags and values with one on each line. */
export function originOf(header: string): ModelOrigin {
  if (MEASURED.test(header)) return 'experiment';
  return PREDICTED.test(header) ? 'prediction' : 'unstated';
}

/** What makes B-factors percentages. Undefined if they cannot be pLDDT, which predictors write up to 1 or to 100. */
export function confidenceScale(highest: number): 1 | 100 | undefined {
  if (!(highest > 0 && highest <= 100)) return undefined;
  return highest <= 1 ? 100 : 1;
}

/** The first model. Of a residue's alternative places, the first is taken. */
export function readProtein(lines: Lines, format: 'pdb' | 'cif'): Protein {
  const { rows, header, hasOtherModels } = format === 'pdb' ? readPdb(lines) : readCif(lines);
  const all = rows.flatMap((row) => residueOf(row) ?? []);
  const keys = all.map((residue) => `${labelOf(residue)} in chain ${residue.chain}`);
  const seen = new Set<string>();
  const residues = all.filter((_, at) => {
    const key = keys[at] ?? '';
    if (key === keys[at - 1]) return false;
    if (seen.has(key)) {
      throw new FormatError(`two residues are numbered ${key}, so its chains need names of their own`);
    }
    return seen.add(key);
  });
  return { chains: Map.groupBy(residues, ({ chain }) => chain), origin: originOf(header), hasOtherModels };
}

export function labelOf({ number, insertion }: Residue): string {
  return `${number}${insertion}`;
}

/** Whether no number is left out between two neighbours in a chain. */
export function follows(residue: Residue, previous: Residue): boolean {
  return residue.number === previous.number + 1 || residue.number === previous.number;
}

function residueOf([atom, name = '', chain = '', number, insertion = '', x, y, z, b, group]: AtomRow):
  | Residue
  | undefined {
  // A calcium ion is called CA too, and a ligand may be an amino acid.
  if (atom !== 'CA' || name === 'CA' || (group === 'HETATM' && !PARENTS.has(name))) return undefined;
  const numeric = (text: string | undefined): number => (text ? Number(text) : Number.NaN);
  const position: Point = [numeric(x), numeric(y), numeric(z)];
  if (!Number.isInteger(numeric(number)) || !position.every(Number.isFinite)) {
    throw new FormatError(`${name} ${number} has no number or no coordinates where the format puts them`);
  }
  return {
    chain: chain || '_',
    number: Number(number),
    insertion,
    name: PARENTS.get(name) ?? name,
    position,
    bFactor: numeric(b),
  };
}

interface FirstModel {
  rows: AtomRow[];
  header: string;
  hasOtherModels: boolean;
}

function readPdb(lines: Lines): FirstModel {
  const rows: AtomRow[] = [];
  const header: string[] = [];
  let hasEnded = false;
  for (const line of lines) {
    if (/^(ATOM[ \d]|HETATM)/.test(line)) {
      if (hasEnded) return { rows, header: header.join('\n'), hasOtherModels: true };
      if (line.length < PDB_COORDINATES_END) lines.unexpected(line, 'an atom with three coordinates');
      if (line.includes('CA')) rows.push(PDB_COLUMNS.map(([start, end]) => line.slice(start, end).trim()));
    } else if (/^(MODEL|END(MDL)?)\b/.test(line)) hasEnded = rows.length > 0;
    else if (rows.length === 0) header.push(line);
  }
  return { rows, header: header.join('\n'), hasOtherModels: false };
}

function readCif(lines: Lines): FirstModel {
  const block = readCifBlocks(lines, CIF_TAGS).find((each) => each.has('_atom_site_cartn_x'));
  const column = (field: string): string[] | undefined =>
    ['auth_', 'label_', ''].map((prefix) => block?.get(`_atom_site_${prefix}${field}`)).find(Boolean);
  const columns = CIF_FIELDS.map(column);
  const models = column('pdbx_pdb_model_num');
  const atoms = column('atom_id') ?? [];
  if ([...columns, models].some((values) => values && values.length !== atoms.length)) {
    lines.cutOff('the end of its last atom');
  }
  const rows = atoms.flatMap((atom, at) =>
    atom === 'CA' && models?.[at] === models?.[0]
      ? [columns.map((values) => values?.[at]?.replace(/^[.?]$/, '') ?? '')]
      : [],
  );
  const header = ['_exptl_method', '_ma_qa_metric_type'].flatMap((tag) =>
    (block?.get(tag) ?? []).map((value) => `${tag}\n${value}`),
  );
  return { rows, header: header.join('\n'), hasOtherModels: models?.at(-1) !== models?.[0] };
}
