import type { AgentDescriptor } from '../../agents/descriptor.ts';
import { type Actor, recordingFailureOf, type Run } from '../../shared/domain/run.ts';
import type { TurnEvent } from '../../shared/domain/session-event.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import type { Mask } from '../models/secret-mask.ts';
import type { Environment } from '../platform/environment.ts';
import type { AgentRecorder } from '../runs/agent-recorder.ts';
import type { CallBoard, KnownCall } from './call-board.ts';
import type { TurnLimits } from './turn-limits.ts';

export const PATHS_LISTED = 100;

/** What recording needs to know of a turn. */
export interface RecordingSetup {
  agent: AgentDescriptor;
  recorder: AgentRecorder;
  root: string;
  actor: Actor;
  environment: Environment;
  /** The variables by which `benchtop`, run by a command, says whose it is. */
  identity: Record<string, string>;
  limits: TurnLimits;
  board: CallBoard;
  mask: Mask;
  edits: { settled(): Promise<unknown>; findUnexplained(): Promise<string[]> };
  emit: (event: TurnEvent) => void;
  /** Shows what the recorder knows of a call, and the agent does not say. */
  updateCall: (change: KnownCall) => void;
}

/** A run that did not reach the ledger is not shown as if it had. */
export function runRecordedEvent(run: Run, callId: string): TurnEvent {
  const problem = recordingFailureOf(run);
  if (problem) return { type: 'notice', problem };
  const { id, command, exitCode, outputs } = run;
  const durationMs = Date.parse(run.endedAt) - Date.parse(run.startedAt);
  const listed = outputs.slice(0, PATHS_LISTED).map(({ path }) => path);
  return {
    type: 'run_recorded',
    run: { id, callId, command, exitCode, durationMs, outputs: listed, outputCount: outputs.length },
  };
}

/** A fault in recording is shown in the turn, and fails nothing. */
export async function guard<Result>(
  { emit }: Pick<RecordingSetup, 'emit'>,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    emit({
      type: 'notice',
      problem: new Problem('commandNotRecorded', { detail: reportOf(error).message }).report,
    });
    return undefined;
  }
}
