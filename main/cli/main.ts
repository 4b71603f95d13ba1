import { reportOf } from '../../shared/problems/problem.ts';
import { errorCode } from '../platform/file-errors.ts';
import { warn } from './output.ts';
import { createProgram } from './program.ts';

// `benchtop session ls | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

try {
  await createProgram().parseAsync(process.argv, { from: 'node' });
} catch (error) {
  warn(reportOf(error).message);
  process.exitCode = 1;
}
