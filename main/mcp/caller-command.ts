import { newId } from '../../shared/domain/common.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { type Environment, withChanges } from '../platform/environment.ts';
import { findMarked } from '../platform/process-trees.ts';
import { quoteArguments } from '../platform/shell.ts';
import type { CommandResult } from '../runs/run-command.ts';
import { runStep } from '../runs/run-step.ts';
import { watchCommand } from '../turns/restraints.ts';
import type { ToolContext } from './tool.ts';

const MARK = 'BENCHTOP_TOOL_COMMAND';

interface Command {
  argv: string[];
  environment: Environment;
  cwd?: string;
}

/** Runs a command for a tool. It is approved, confined, limited and recorded as one of the caller's own would be. */
export async function runForCaller(
  context: ToolContext,
  { argv, environment, cwd }: Command,
): Promise<CommandResult> {
  const { root, stateDir, provenance, findCaller } = context;
  const caller = await findCaller();
  const { actor, enclosure, signal, withheld, turn } = caller;
  const command = quoteArguments(argv);
  if (!(await caller.approves({ command, needsPerson: false }))) throw new Problem('toolDenied');

  const mark = newId('cmd');
  const restraints = turn?.limits.restraints;
  const watched = {
    text: command,
    processes: () => findMarked([`${MARK}=${mark}`]),
    firstProcess: () => undefined,
  };
  let excess: Problem | undefined;
  using _watch = restraints && watchCommand(watched, restraints, (problem) => (excess = problem));
  const result = await runStep({
    root,
    stateDir,
    argv,
    cwd,
    actor,
    enclosure,
    signal,
    origin: 'agent',
    environment: withChanges(environment, {
      ...Object.fromEntries(withheld.map((name) => [name, null])),
      [MARK]: mark,
    }),
  });
  caller.showRun(result.run);
  provenance.announce(root);
  if (!excess) return result;
  turn?.emit({ type: 'notice', problem: excess.report });
  throw excess;
}
