import type { Allowance, ReproducedOutput } from '../../../shared/domain/reproduction.ts';

/** From one time to another, in milliseconds. */
export type Period = [number, number];

/** What may differ between a recorded file and one that was made again. */
export interface Leeway {
  tolerance: number;
  /** When the recorded runs ran, and when their repetitions did. Any other date is data. */
  recordedAt: Period[];
  repeatedAt: Period[];
  /** The places where the project has been. */
  roots: string[];
}

/** Collects what one comparison let pass. */
export interface Findings {
  allowances: Set<Allowance>;
  difference?: ReproducedOutput['difference'];
}
