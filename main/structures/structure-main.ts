import { reportOf } from '../../shared/problems/problem.ts';
import { writablePlace } from '../files/places.ts';
import { readableFile } from '../files/project-file.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { reportAsHook } from '../runs/observers/python.ts';
import { writeText } from '../store/text.ts';
import { summarisePlddt } from './plddt.ts';
import { openProtein, type ProteinFile } from './protein-file.ts';
import { describeResult } from './result-text.ts';
import { superpose } from './rmsd.ts';
import { parseStep } from './steps.ts';

// The process that a recorded `benchtop structure plddt` or `rmsd` stands for. It starts in the project's folder.
const root = realPath(process.cwd());

function open(path: string): ProteinFile {
  const file = readableFile(root, path);
  reportAsHook(process.env, 'read', [file]);
  return openProtein({ file, path });
}

try {
  const step = parseStep(process.argv.slice(2));
  const target = writablePlace(root, step.output);
  const result =
    step.verb === 'plddt'
      ? summarisePlddt(open(step.files[0]))
      : superpose(open(step.files[0]), open(step.files[1]), step);
  writeText(target, `${JSON.stringify(result, null, 2)}\n`);
  reportAsHook(process.env, 'write', [target]);
  process.stdout.write(`${[describeResult(result), ...result.warnings].join('\n')}\n`);
} catch (error) {
  process.stdout.write(`${reportOf(error).message}\n`);
  process.exitCode = 1;
}
