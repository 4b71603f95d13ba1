import { follows, labelOf, type Residue } from '../../shared/formats/protein.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { type Pair, pairByNumber, pairBySequence } from './pairing.ts';
import { mean, modelWarnings, type ProteinFile, rounded, spanOf, stretchesOf } from './protein-file.ts';
import { chainPairsIn, rangesIn, type RmsdChoices } from './steps.ts';
import { distancesAfterFit } from './superposition.ts';

/** An alignment takes a byte for each pair of residues. */
const MAX_CHAIN_LENGTH = 10_000;
/** Below this, sequences no longer say which residues correspond. */
const LEAST_IDENTITY = 0.3;
const SAME_PROTEIN = 0.9;
const FEWEST_PAIRS = 3;
const FURTHEST_LISTED = 10;

type Match = NonNullable<RmsdChoices['match']>;

export interface Superposition {
  reference: string;
  model: string;
  rmsdAngstrom: number;
  atoms: 'CA';
  matchedBy: Match;
  paired: number;
  chains: ChainMatch[];
  furthest: { reference: string; model: string; distanceAngstrom: number }[];
  warnings: string[];
}

interface ChainMatch {
  reference: string;
  model: string;
  referenceResidues: number;
  modelResidues: number;
  paired: number;
  identical: number;
  /** The reference's residues, and the model's that were paired with them. */
  ranges: [string, string][];
}

/** One fit of all the pairs, with none rejected. */
export function superpose(reference: ProteinFile, model: ProteinFile, choices: RmsdChoices): Superposition {
  const { match = 'sequence', residues } = choices;
  const ranges = residues === undefined ? undefined : rangesIn(residues);
  const isWanted = ([{ number }]: Pair): boolean =>
    ranges?.some(([first, last]) => number >= first && number <= last) ?? true;
  const names = choices.chains === undefined ? evidentChains(reference, model) : chainPairsIn(choices.chains);
  const matched = names.map(([ours, theirs]) => {
    const [fixed, moving] = [chainOf(reference, ours), chainOf(model, theirs)];
    const pairs = pairChains(fixed, moving, match, `${ours}:${theirs}`).filter(isWanted);
    const sizes = { referenceResidues: fixed.length, modelResidues: moving.length };
    return { pairs, chain: { reference: ours, model: theirs, ...sizes, ...describePairs(pairs) } };
  });
  const pairs = matched.flatMap((each) => each.pairs);
  if (pairs.length < FEWEST_PAIRS) throw new Problem('tooFewPairs', { count: pairs.length });

  const distances = distancesAfterFit(
    pairs.map(([ours]) => ours.position),
    pairs.map(([, theirs]) => theirs.position),
  );
  const chains = matched.map(({ chain }) => chain);
  const byName = 'The chains were paired by name. Copies of one protein may correspond in another order.';
  return {
    reference: reference.path,
    model: model.path,
    rmsdAngstrom: rounded(Math.sqrt(mean(distances.map((distance) => distance ** 2)))),
    atoms: 'CA',
    matchedBy: match,
    paired: pairs.length,
    chains,
    furthest: pairs
      .map(([ours, theirs], at) => ({
        reference: nameOf(ours),
        model: nameOf(theirs),
        distanceAngstrom: rounded(distances[at] ?? 0),
      }))
      .sort((a, b) => b.distanceAngstrom - a.distanceAngstrom)
      .slice(0, FURTHEST_LISTED),
    warnings: [
      ...(choices.chains === undefined && chains.length > 1 ? [byName] : []),
      ...chains.filter(({ identical, paired }) => identical < paired * SAME_PROTEIN).map(warnOfHomologues),
      ...new Set(modelWarnings(reference, model)),
    ],
  };
}

/** One chain in each, or the same names in both. */
function evidentChains(reference: ProteinFile, model: ProteinFile): [string, string][] {
  const [ours, theirs] = [[...reference.chains.keys()], [...model.chains.keys()]];
  const [first = '', other = ''] = [ours[0], theirs[0]];
  if (ours.length === 1 && theirs.length === 1) return [[first, other]];
  if (ours.length === theirs.length && ours.every((name) => model.chains.has(name))) {
    return ours.map((name) => [name, name]);
  }
  const listed = { reference: ours.join(', '), model: theirs.join(', ') };
  throw new Problem('chainsAmbiguous', { ...listed, example: `${first}:${other}` });
}

function chainOf({ path, chains }: ProteinFile, chain: string): Residue[] {
  const residues = chains.get(chain);
  if (!residues) throw new Problem('chainUnknown', { path, chain, chains: [...chains.keys()].join(', ') });
  if (residues.length <= MAX_CHAIN_LENGTH) return residues;
  throw new Problem('readerLimit', {
    path,
    limit: `${MAX_CHAIN_LENGTH.toLocaleString('en')} residues in a chain`,
  });
}

function pairChains(reference: Residue[], model: Residue[], match: Match, chains: string): Pair[] {
  const pairs = match === 'number' ? pairByNumber(reference, model) : pairBySequence(reference, model);
  // Unrelated chains can align in a few residues at their ends, all of them alike.
  const compared = match === 'number' ? pairs.length : Math.min(reference.length, model.length);
  const identity = pairs.filter(isIdentical).length / Math.max(1, compared);
  if (identity >= LEAST_IDENTITY) return pairs;
  throw new Problem('chainsUnlike', { chains, match, percent: Math.floor(identity * 100) });
}

function describePairs(pairs: Pair[]): Pick<ChainMatch, 'paired' | 'identical' | 'ranges'> {
  const stretches = stretchesOf(
    pairs,
    (next, last) => follows(next[0], last[0]) && follows(next[1], last[1]),
  );
  return {
    paired: pairs.length,
    identical: pairs.filter(isIdentical).length,
    ranges: stretches.map((stretch) => [
      spanOf(stretch.map(([ours]) => ours)),
      spanOf(stretch.map(([, theirs]) => theirs)),
    ]),
  };
}

function warnOfHomologues({ reference, model, identical, paired }: ChainMatch): string {
  return `In the chains ${reference}:${model}, ${identical} of ${paired} pairs are alike. A structural aligner may pair them better.`;
}

function isIdentical([ours, theirs]: Pair): boolean {
  return ours.name === theirs.name;
}

function nameOf(residue: Residue): string {
  return `${residue.chain}/${residue.name}${labelOf(residue)}`;
}
