import type { Command } from './command.ts';
import { showFailure } from './failure.ts';

export function isAvailable(command: Command): boolean {
  return command.isAvailable?.() ?? true;
}

export function runCommand(command: Command): void {
  if (!isAvailable(command)) return;
  showFailure(null);
  (async () => command.run())().catch(showFailure);
}
