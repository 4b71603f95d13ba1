import { confidenceScale, follows, type Residue } from '../../shared/formats/protein.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { mean, modelWarnings, type ProteinFile, rounded, spanOf, stretchesOf } from './protein-file.ts';

const VERY_HIGH = 90;
const CONFIDENT = 70;
/** Even a wholly disordered protein scores above this. A crystal's B-factors, or errors in ångströms, often do not. */
const LEAST_LIKELY_MEAN = 25;

interface Confidence {
  residues: number;
  meanPlddt: number;
  shareOver90: number;
  shareOver70: number;
}

export interface PlddtSummary extends Confidence {
  model: string;
  /** On which the file gives it. The results are always on the scale to 100. */
  scale: '0-1' | '0-100';
  chains: (Confidence & { chain: string; rangesUnder70: string[] })[];
  warnings: string[];
}

export function summarisePlddt(model: ProteinFile): PlddtSummary {
  const { path, chains, origin } = model;
  const all = [...chains.values()].flat();
  const scale = scaleOf(model, all);
  // Rounded, since 0.7 times 100 is not quite 70.
  const scoreOf = ({ bFactor }: Residue): number => rounded(bFactor * scale);
  const isLow = (residue: Residue): boolean => scoreOf(residue) < CONFIDENT;
  const whole = confidenceOf(all.map(scoreOf));
  if (origin === 'unstated' && whole.meanPlddt < LEAST_LIKELY_MEAN) {
    throw new Problem('notPlddt', {
      path,
      detail: `their mean is ${whole.meanPlddt}, and it names no predictor`,
    });
  }
  const doubt = `${path} does not say that it is a prediction. Unless its B-factors are pLDDT, these numbers mean nothing.`;
  return {
    model: path,
    scale: scale === 1 ? '0-100' : '0-1',
    ...whole,
    chains: [...chains].map(([chain, residues]) => ({
      chain,
      ...confidenceOf(residues.map(scoreOf)),
      rangesUnder70: stretchesOf(residues, (next, last) => follows(next, last) && isLow(next) === isLow(last))
        .filter((stretch) => stretch.every(isLow))
        .map(spanOf),
    })),
    warnings: [...(origin === 'unstated' ? [doubt] : []), ...modelWarnings(model)],
  };
}

function scaleOf({ path, origin }: ProteinFile, residues: Residue[]): number {
  if (origin === 'experiment') throw new Problem('notPredicted', { path });
  const values = residues.map(({ bFactor }) => bFactor);
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const highest = values.reduce((a, b) => Math.max(a, b));
  const scale = confidenceScale(highest);
  if (scale && lowest >= 0 && lowest < highest) return scale;
  const spread = lowest === highest ? `all are ${lowest}` : `they run from ${lowest} to ${highest}`;
  throw new Problem('notPlddt', { path, detail: Number.isNaN(lowest) ? 'some are missing' : spread });
}

function confidenceOf(scores: number[]): Confidence {
  const shareOver = (bound: number): number => rounded(mean(scores.map((score) => Number(score > bound))));
  return {
    residues: scores.length,
    meanPlddt: rounded(mean(scores)),
    shareOver90: shareOver(VERY_HIGH),
    shareOver70: shareOver(CONFIDENT),
  };
}
