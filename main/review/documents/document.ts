import type { Place, ShownPassage } from '../../../shared/domain/review.ts';
import type { ReviewedKind } from '../../../shared/domain/reviewed-kind.ts';
import type { Remark } from '../remark.ts';

/** A stretch of a passage that is not prose. */
export interface Span {
  /** `label` is a cross-reference or an address. */
  kind: 'citation' | 'label' | 'code';
  start: number;
  end: number;
  /** Of a citation. One that is typed out, such as `[12]` or `(Gorman 2014)`, has none. */
  key?: string;
}

/** A heading, a paragraph or a table's cell, as one line of plain text. Formulas read as `χ2(1) = 3.2 × 10^-4`. */
export interface Passage extends ShownPassage {
  /** Where each further line of the source begins. */
  lines: { offset: number; place: Place }[];
  spans: Span[];
  /** It is in the list of references that the document itself spells out. */
  isReference: boolean;
}

export interface Figure {
  name: string;
  /** Undefined if there is no such file in the project. */
  file: string | undefined;
  place: Place;
  /** The index of the passage that follows it. */
  passage: number;
}

export interface Bibliography {
  name: string;
  /** Undefined if there is no such file in the project. */
  file: string | undefined;
  place: Place;
}

/** What the checks see of a file, whatever its format. A script has no passages. */
export interface ReviewedDocument {
  kind: ReviewedKind;
  /** The main file. */
  path: string;
  /** The main file, and what it includes. */
  sources: string[];
  passages: Passage[];
  figures: Figure[];
  /** Those that it names, or else those beside it. */
  bibliographies: Bibliography[];
  /** The keys that it defines itself, with `\bibitem`. */
  ownKeys: string[];
  /** What could not be read. */
  faults: Remark[];
}

export function placeIn({ place, lines }: Passage, offset: number): Place {
  return lines.findLast((line) => line.offset <= offset)?.place ?? place;
}
