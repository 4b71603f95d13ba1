import type { Feature, Locus } from '../../shared/domain/inspection.ts';
import { FORMATS } from '../../shared/formats/formats.ts';
import { readSequences, type SequenceFormat } from '../../shared/formats/sequences.ts';
import { readFeatures, type TrackFormat } from '../../shared/formats/tracks.ts';
import type { Source } from './source.ts';

const MAX_NAMES = 100_000;
const FIRST_SEQUENCES = 10;
const FIRST_LETTERS = 60;
const VCF_FIXED_COLUMNS = 9;

type Extent = Locus & { records: number };

function featuresOf(source: Source, onRemark?: (line: string) => void): Generator<Feature> {
  if (FORMATS[source.format].family !== 'track') {
    throw source.wrongKind('BED, bedGraph, GFF3, GTF and VCF files');
  }
  return readFeatures(source.lines(), source.format as TrackFormat, onRemark);
}

function survey(source: Source): {
  records: number;
  chromosomes: Extent[];
  types?: object;
  samples?: number;
} {
  const extents = new Map<string, Extent>();
  const types = new Map<string, number>();
  let records = 0;
  let samples: number | undefined;
  const countSamples = (line: string): void => {
    if (line.startsWith('#CHROM')) samples = Math.max(0, line.trim().split('\t').length - VCF_FIXED_COLUMNS);
  };
  for (const { chromosome, start, end, type } of featuresOf(source, countSamples)) {
    records += 1;
    if (type && types.size < MAX_NAMES) types.set(type, (types.get(type) ?? 0) + 1);
    const extent = extents.get(chromosome);
    if (extent) {
      extent.start = Math.min(extent.start, start);
      extent.end = Math.max(extent.end, end);
      extent.records += 1;
    } else if (extents.size < MAX_NAMES) {
      // A slice of a line would keep its whole chunk of the file alive.
      const name = structuredClone(chromosome);
      extents.set(name, { chromosome: name, start, end, records: 1 });
    }
  }
  return {
    records,
    samples,
    types: types.size > 0 ? Object.fromEntries(types) : undefined,
    chromosomes: [...extents.values()],
  };
}

export function summariseTrack(source: Source): object {
  const found = survey(source);
  const unlisted = found.chromosomes.reduce((rest, { records }) => rest - records, found.records);
  return {
    ...found,
    ...(unlisted > 0 && { recordsOnUnlistedChromosomes: unlisted }),
    coordinates: 'zero-based and half-open',
  };
}

export function trackExtents(source: Source): Extent[] {
  return survey(source).chromosomes;
}

export function summariseSequences(source: Source): object {
  const sequences: object[] = [];
  let [records, letters, shortest, longest] = [0, 0, Infinity, 0];
  for (const sequence of readSequences(source.lines(), source.format as SequenceFormat, FIRST_LETTERS)) {
    records += 1;
    letters += sequence.length;
    shortest = Math.min(shortest, sequence.length);
    longest = Math.max(longest, sequence.length);
    if (records <= FIRST_SEQUENCES) sequences.push(sequence);
  }
  return { records, letters, shortest: Math.min(shortest, longest), longest, first: sequences };
}
