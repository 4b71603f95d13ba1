import type { Permit } from '../../shared/domain/approval-rule.ts';
import type { Answers, Question } from '../../shared/domain/question.ts';
import type { Actor, Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Enclosure } from '../sandbox/enclosure.ts';
import type { RunningTurn } from './running-turn.ts';

export interface AllowanceTerms {
  /** What a person can allow always. */
  permit?: Permit;
  /** Withdraws the request. */
  gone?: AbortSignal;
}

/** The turn in which an agent called one of our tools. */
export interface ToolCaller {
  turn: RunningTurn;
  actor: Actor;
  /** Variables that commands run for it must not inherit. */
  withheld: string[];
  /** The sandbox in which they must run, if any. */
  enclosure: Enclosure | undefined;
  /** Aborts when the turn ends. */
  signal: AbortSignal;
  /** Asks as the agent's own shell would. With `needsPerson`, an unattended turn waits too. */
  approves(request: { command: string; needsPerson: boolean }): Promise<boolean>;
  /** Asks as the agent's own edit of that file would. */
  approvesEdit(request: { file: string; description: string }): Promise<boolean>;
  /** Asks about something other than a command, which no sandbox confines. An unattended turn waits too. */
  allows(action: string, terms?: AllowanceTerms): Promise<boolean>;
  /** Shows a form. Null if the person declines, and undefined if the turn ends first. */
  question: (question: Question) => Promise<Answers | null | undefined>;
  /** Shows a run's files in the conversation. */
  showRun(run: Run): void;
}

/** For a change that asks no approval, which is where Plan mode would otherwise refuse it. */
export function refuseWhilePlanning(turn: RunningTurn | undefined): void {
  if (turn?.request.planning) throw new Problem('planChangesNothing');
}
