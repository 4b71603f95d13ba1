import type { Command } from 'commander';

const actions = (): Promise<typeof import('../actions/computer.ts')> => import('../actions/computer.ts');

export function declareComputer(program: Command): void {
  const computer = program
    .command('computer')
    .description('see and stop agents that operate desktop programs');

  const list = computer.command('ls', { isDefault: true }).alias('list').description('list them');
  list.action(async () => (await actions()).list(list.optsWithGlobals()));

  const stop = computer.command('stop').description('stop them all, with their turns');
  stop.action(async () => (await actions()).stop(stop.optsWithGlobals()));
}
