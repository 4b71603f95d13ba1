import type { Place, Severity } from '../../shared/domain/review.ts';

/** A finding as a check makes it. */
export interface Remark {
  /** Such as `citation.retracted`. */
  check: string;
  severity: Severity;
  place: Place;
  /** The cause and the fix. `Backticks` mark code. */
  message: string;
  /** The words that it is about, if the message does not pin them down. A dismissal lapses when these change. */
  about?: string;
}
