import { type Command, InvalidArgumentError } from 'commander';
import type { ProjectFlags } from './flags.ts';

const MAX_TIMEOUT_SECONDS = 2_000_000;

export interface TurnFlags extends ProjectFlags {
  agent?: string;
  model?: string;
  effort?: string;
  timeout?: number;
  quiet?: boolean;
  unattended?: boolean;
}

export const TIMEOUT_FLAG = ['--timeout <seconds>', 'give up after this long', parseSeconds] as const;

export function addTurnFlags(command: Command): Command {
  return command
    .option('--agent <name>', 'an agent (opencode), or one of its modes (build, plan)')
    .option('--model <provider/model>', 'the model, instead of the default')
    .option('--effort <level>', 'how hard a reasoning model thinks')
    .option('--unattended', 'approve commands and edits without asking; there is no sandbox')
    .option(...TIMEOUT_FLAG)
    .option('--quiet', 'print no progress');
}

export function deadlineOf({ timeout }: Pick<TurnFlags, 'timeout'>): AbortSignal | undefined {
  return timeout === undefined ? undefined : AbortSignal.timeout(Math.ceil(timeout * 1000));
}

function parseSeconds(typed: string): number {
  const seconds = Number(typed);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}
