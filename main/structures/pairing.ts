import { follows, labelOf, type Residue } from '../../shared/formats/protein.ts';

export type Pair = [reference: Residue, model: Residue];

const ALIKE = 5;
const UNLIKE = -1;
const GAP_OPENING = -10;
const GAP_RESIDUE = -0.5;

/** The ways into a cell of the alignment. Two more bits say whether each kind of gap was already open. */
const PAIRED = 0;
const SKIPS_REFERENCE = 1;
const SKIPS_MODEL = 2;
const REFERENCE_GAP_GOES_ON = 4;
const MODEL_GAP_GOES_ON = 8;

export function pairByNumber(reference: Residue[], model: Residue[]): Pair[] {
  const numbered = new Map(model.map((residue) => [labelOf(residue), residue]));
  return reference.flatMap((residue): Pair[] => {
    const other = numbered.get(labelOf(residue));
    return other ? [[residue, other]] : [];
  });
}

/** Gotoh's global alignment, scored by identity. */
export function pairBySequence(reference: Residue[], model: Residue[]): Pair[] {
  const ways = alignmentOf(reference, model);
  const pairs: Pair[] = [];
  let [row, column, gap] = [reference.length, model.length, PAIRED];
  for (;;) {
    const [ours, theirs] = [reference[row - 1], model[column - 1]];
    if (!ours || !theirs) return pairs.reverse();
    const cell = ways[(row - 1) * model.length + column - 1] ?? PAIRED;
    const way = gap || cell & (SKIPS_REFERENCE | SKIPS_MODEL);
    if (way === PAIRED) pairs.push([ours, theirs]);
    if (way !== SKIPS_MODEL) row -= 1;
    if (way !== SKIPS_REFERENCE) column -= 1;
    gap = cell & (way === SKIPS_REFERENCE ? REFERENCE_GAP_GOES_ON : MODEL_GAP_GOES_ON) ? way : PAIRED;
  }
}

/** The score of a gap after each residue. It opens freely where the numbers say that residues are missing, and at the end. */
function gapScores(chain: Residue[]): { opening: number; residue: number }[] {
  return chain.map((residue, at) => {
    const next = chain[at + 1];
    if (!next) return { opening: 0, residue: 0 };
    return { opening: follows(next, residue) ? GAP_OPENING : 0, residue: GAP_RESIDUE };
  });
}

function alignmentOf(reference: Residue[], model: Residue[]): Uint8Array {
  const ways = new Uint8Array(reference.length * model.length);
  const columns = gapScores(model).map((gap, at) => ({
    gap,
    name: model[at]?.name,
    best: 0,
    skipping: -Infinity,
  }));
  let cell = 0;
  for (const [row, gap] of gapScores(reference).entries()) {
    const name = reference[row]?.name;
    let [diagonal, left, skipping] = [0, 0, -Infinity];
    for (const column of columns) {
      const [openedAbove, openedLeft] = [column.best + column.gap.opening, left + gap.opening];
      const goingOn =
        (column.skipping > openedAbove ? REFERENCE_GAP_GOES_ON : 0) |
        (skipping > openedLeft ? MODEL_GAP_GOES_ON : 0);
      column.skipping = Math.max(column.skipping, openedAbove) + column.gap.residue;
      skipping = Math.max(skipping, openedLeft) + gap.residue;
      const paired = diagonal + (name === column.name ? ALIKE : UNLIKE);
      diagonal = column.best;
      left = column.best = Math.max(paired, column.skipping, skipping);
      const skipped = left === skipping ? SKIPS_MODEL : SKIPS_REFERENCE;
      ways[cell++] = goingOn | (left === paired ? PAIRED : skipped);
    }
  }
  return ways;
}
