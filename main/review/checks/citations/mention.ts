import type { Place } from '../../../../shared/domain/review.ts';
import type { Work, WorkIds } from '../../../../shared/domain/work.ts';

/** A work that the document cites, by a key or by an identifier in its text. */
export interface Mention {
  /** For messages. */
  name: string;
  key?: string;
  /** Where it is described, and where it is first cited. */
  place: Place;
  citedAt: Place;
  /** Whether a sentence that cites it says that it was retracted. */
  admitsRetraction: boolean;
  /** Each holds one identifier. */
  ids: WorkIds[];
  /** `ids` are then ways to read one identifier that a PDF breaks across lines, the longest first. */
  isAmbiguous?: boolean;
  /** What the bibliography says of it. */
  work?: Work;
  /** What a reference that is typed out says of it. */
  words?: string;
}

export const RETRACTION = /retract|withdraw/i;
