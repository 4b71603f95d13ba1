import type { Command } from 'commander';

export function declareDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('check what works on this machine, and how to fix the rest');
  command.action(async () => (await import('../actions/doctor.ts')).doctor(command.optsWithGlobals()));
}
