import type { Command } from 'commander';
import type { CommonFlags } from './flags.ts';
import { warn } from './output.ts';

/** They read and write this machine's files, and ask no host. */
const LOCAL_COMMANDS = new Set([
  'record',
  'trace',
  'stale',
  'rebuild',
  'reproduce',
  'history',
  'restore',
  'review',
  'study',
  'loop',
  'verify',
  'storage',
  'prune',
  'export',
  'import',
  'inspect',
  'structure',
  'plugin',
  'doctor',
  'notebook run',
  'notebook new',
  'notebook upgrade',
]);

export function noteIgnoredGateway(program: Command, command: Command): void {
  const name = command.parent === program ? command.name() : `${command.parent?.name()} ${command.name()}`;
  if (!program.opts<CommonFlags>().gateway || !LOCAL_COMMANDS.has(name)) return;
  warn(`\`${name}\` works on this machine, whatever --gateway names.`);
}
