import type { Command } from 'commander';
import { DIRECTORY_FLAG } from '../flags.ts';

export function declareReview(program: Command): void {
  const review = program
    .command('review <file>')
    .description("check a document's numbers, figures, citations and statistics against the records")
    .option(...DIRECTORY_FLAG)
    .option('--offline', 'do not look up the works that it cites')
    .option('--reproduce', 'also make each figure again, in a scratch folder')
    .option('--yes', 'with --reproduce, run commands from another machine without asking')
    .option('--numbers', 'also list each number, and where it comes from')
    .option('--dismiss <id>', 'set a finding aside; needs --reason')
    .option('--reason <text>', 'why; it is recorded')
    .option('--restore <id>', 'withdraw a dismissal')
    .option('--opinion', "then ask the reviewer Specialist for a model's opinion")
    .option('--agent <name>', 'with --opinion')
    .option('--model <name>', 'with --opinion');
  review.action(async (file: string) =>
    (await import('../actions/review.ts')).review(file, review.optsWithGlobals()),
  );
}
