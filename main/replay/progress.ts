import type { StepProgress } from '../../shared/domain/replay.ts';

/** How work that is under way tells of itself, and hears that it should stop. */
export interface Progress {
  readonly signal: AbortSignal;
  step(position: number, state: StepProgress['state'], newRun?: string): void;
  /** The output so far of the step that is running. */
  log(text: string): void;
}
