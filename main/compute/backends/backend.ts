import type { JobPlan, JobState } from '../../../shared/domain/job.ts';
import type { RemoteShell } from '../remote-shell.ts';
import type { Ask } from '../ssh/askpass.ts';

/** Some arms of a job that are started together. A retry is another batch. */
export interface Batch {
  /** Unique, and safe in a command. Its folder on the machine is `jobs/<name>`. */
  name: string;
  plan: JobPlan;
  arms: { index: number; schedulerId?: string | undefined }[];
}

/** What a backend knows of an arm. One that has ended may not know how; the arm's own report then says. */
export interface Sighting {
  state: 'queued' | 'running' | 'ended';
  outcome?: JobState;
  schedulerState?: string;
  reason?: string;
  exitCode?: number;
}

/** A place that runs `job.sh`. Sending and fetching need only its shell, and so are the same for all. */
export interface Backend {
  readonly shell: RemoteShell;
  /** Whether it stops an arm at its time limit. Otherwise `job.sh` does. */
  readonly keepsTime: boolean;
  connect(ask: Ask | undefined): Promise<void>;
  disconnect(): Promise<void>;
  /**
   * Starts a batch, or finds that it was started before, and returns an id for each arm. Undefined if that can no longer
   * be told. It throws `jobRefused` only if nothing was started.
   */
  launch(batch: Batch, signal: AbortSignal): Promise<string[] | undefined>;
  /** Asks once, for all. The result is by scheduler id. */
  look(batches: Batch[], signal: AbortSignal): Promise<Map<string, Sighting>>;
  cancel(batch: Batch, signal: AbortSignal): Promise<void>;
}

export function idsOf({ arms }: Batch): string[] {
  return arms.flatMap(({ schedulerId }) => schedulerId ?? []);
}
