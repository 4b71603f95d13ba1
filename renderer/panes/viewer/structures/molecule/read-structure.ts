import { FormatError } from '../../../../../shared/formats/format-error.ts';
import { confidenceScale, originOf } from '../../../../../shared/formats/protein.ts';
import { bestTurn } from './orientation.ts';
import { readAtoms } from './read-atoms.ts';
import type { Atom, Structure, StructureRequest } from './structure.ts';
import { allowsSurface, cubeSurfaces, molecularSurface } from './surfaces.ts';

const WATER = /^(HOH|WAT|H2O|DOD|SOL|TIP\d?|T[34]P|SPC)$/;
const BACKBONE = /^(CA|P|C4['*])$/;
const FEWEST_RESIDUES = 3;

export function readStructure(request: StructureRequest): Structure {
  const { atoms, ...found } = readAtoms(request);
  if (atoms.length === 0) throw new FormatError('this record has no atoms');
  const lost = atoms.findIndex(({ x, y, z }) => !Number.isFinite(x + y + z));
  if (lost >= 0) throw new FormatError(`atom ${lost + 1} has no coordinates where the format puts them`);
  const hasPolymer = assignRoles(atoms);
  const structure: Structure = {
    ...found,
    atoms,
    turn: bestTurn(found, atoms),
    hasPolymer,
    confidence: hasPolymer ? confidenceOf(atoms, request.text) : undefined,
    allowsSurface: request.format !== 'cube' && allowsSurface(atoms),
    patches: [],
  };
  if (request.format === 'cube') return { ...structure, ...cubeSurfaces(request.text, request.level) };
  return request.wantsSurface && structure.allowsSurface
    ? { ...structure, patches: molecularSurface(atoms) }
    : structure;
}

/** Many programs write ligands and water as ATOM records, so the backbone tells what belongs to a chain. */
function assignRoles(atoms: Atom[]): boolean {
  const residueOf = ({ chain, resi, resn }: Atom): string => `${chain} ${resi} ${resn}`;
  const isBackbone = ({ hetflag, atom = '', elem, resn }: Atom): boolean =>
    !hetflag && BACKBONE.test(atom) && elem !== 'Ca' && resn !== 'CA';
  const residues = new Set(atoms.filter(isBackbone).map(residueOf));
  if (residues.size < FEWEST_RESIDUES) return false;
  for (const atom of atoms) {
    if (residues.has(residueOf(atom))) atom.role = 'polymer';
    else if (WATER.test(atom.resn ?? '')) atom.role = 'water';
  }
  return true;
}

/** The B-factors of an experiment must never pass for confidence, which runs the other way. */
function confidenceOf(atoms: Atom[], text: string): Structure['confidence'] {
  const scale = confidenceScale(atoms.reduce((most, { b }) => Math.max(most, b || 0), 0));
  const origin = originOf(text);
  return scale && origin !== 'experiment' ? { scale, isStated: origin === 'prediction' } : undefined;
}
