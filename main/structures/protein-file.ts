import { explainFormatError } from '../../shared/formats/format-error.ts';
import { labelOf, type Protein, readProtein, type Residue } from '../../shared/formats/protein.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { Source, type Target } from '../inspect/source.ts';

export interface ProteinFile extends Protein {
  path: string;
}

export function openProtein(target: Target): ProteinFile {
  using source = new Source(target);
  const { format, path } = source;
  if (format !== 'pdb' && format !== 'cif') throw source.wrongKind('PDB and mmCIF files');
  try {
    const protein = readProtein(source.lines(), format);
    if (protein.chains.size === 0) throw new Problem('noProtein', { path });
    return { ...protein, path };
  } catch (error) {
    throw explainFormatError(error, path, format);
  }
}

export function modelWarnings(...proteins: ProteinFile[]): string[] {
  return proteins
    .filter(({ hasOtherModels }) => hasOtherModels)
    .map(({ path }) => `${path} has several models. Only the first was read.`);
}

/** Splits a list wherever an item does not go on from the one before it. */
export function stretchesOf<Item>(items: Item[], goesOn: (item: Item, previous: Item) => boolean): Item[][] {
  const stretches: Item[][] = [];
  for (const item of items) {
    const stretch = stretches.at(-1);
    const previous = stretch?.at(-1);
    if (stretch && previous && goesOn(item, previous)) stretch.push(item);
    else stretches.push([item]);
  }
  return stretches;
}

/** Such as `12-40`, or `7` for one residue. */
export function spanOf(stretch: Residue[]): string {
  return stretch
    .filter((_, at) => at === 0 || at === stretch.length - 1)
    .map(labelOf)
    .join('-');
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Coordinates have three decimals, and digits far beyond those would differ between machines. */
export function rounded(value: number): number {
  return Number(value.toFixed(4));
}
