import type { PlddtSummary } from './plddt.ts';
import type { Superposition } from './rmsd.ts';

export type StructureResult = PlddtSummary | Superposition;

export function describeResult(result: StructureResult): string {
  return ('meanPlddt' in result ? describePlddt(result) : describeFit(result)).join('\n');
}

function describePlddt({ chains, ...whole }: PlddtSummary): string[] {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const line = ({
    residues,
    meanPlddt,
    shareOver90,
    shareOver70,
  }: typeof whole | (typeof chains)[number]): string =>
    `${residues} residues, mean pLDDT ${meanPlddt.toFixed(1)}, ${percent(shareOver90)} over 90, ${percent(shareOver70)} over 70`;
  return [
    ...(chains.length > 1 ? [`All chains: ${line(whole)}`] : []),
    ...chains.flatMap((each) => [
      `Chain ${each.chain}: ${line(each)}`,
      `  Under 70: ${each.rangesUnder70.join(', ') || 'none'}`,
    ]),
  ];
}

function describeFit({ rmsdAngstrom, paired, matchedBy, chains }: Superposition): string[] {
  return [
    `RMSD ${rmsdAngstrom.toFixed(3)} Å over ${paired} pairs of alpha carbons, matched by ${matchedBy}`,
    ...chains.flatMap((each) => [
      `Chain ${each.reference} (${each.referenceResidues} residues) with ${each.model} (${each.modelResidues}): ${each.paired} pairs, ${each.identical} identical`,
      `  ${each.ranges.map((range) => range.join(' with ')).join(', ')}`,
    ]),
  ];
}
