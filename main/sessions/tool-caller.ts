import type { Actor, Run } from '../../shared/domain/run.ts';

/** The turn in which an agent called one of our tools. */
export interface ToolCaller {
  actor: Actor;
  /** Variables that commands run for it must not inherit. */
  withheld: string[];
  /** Aborts when the turn ends. */
  signal: AbortSignal;
  /** Asks as the agent's own shell would. With `needsPerson`, an unattended turn waits too. */
  approves(request: { command: string; needsPerson: boolean }): Promise<boolean>;
  /** Shows a run's files in the conversation. */
  showRun(run: Run): void;
}
