import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { z } from 'zod';
import { Problem, reportOf } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { writablePlace } from '../../files/places.ts';
import { readableFile } from '../../files/project-file.ts';
import { realPath } from '../../provenance/recorded-path.ts';
import { reportAsHook } from '../../runs/observers/python.ts';
import { parseJson } from '../../store/json.ts';
import { writeText } from '../../store/text.ts';
import { qValuesOf } from '../records/false-discovery.ts';
import { Q_VALUES_FILE, TESTS_FILE } from './q-values.ts';

// The process that a recorded `benchtop investigate q-values` stands for. It starts in the project's folder.
const Tests = z.array(
  z.object({
    test: z.string(),
    name: z.string(),
    standing: z.string(),
    run: z.string(),
    p: z.number().min(0).max(1),
  }),
);

try {
  const [root, folder = '.'] = [realPath(process.cwd()), process.argv[2]];
  const source = readableFile(root, `${folder}/${TESTS_FILE}`);
  const target = writablePlace(root, `${folder}/${Q_VALUES_FILE}`);
  const { data: tests, error } = Tests.safeParse(parseJson(readFileSync(source, 'utf8')));
  if (error) throw new Problem('storedDataDamaged', { path: source, detail: describeIssues(error.issues) });
  const qValues = qValuesOf(tests.map(({ p }) => p));
  const rows = tests.map((test, index) => ({ ...test, q: qValues[index] }));
  writeText(target, `${Papa.unparse(rows, { escapeFormulae: true, newline: '\n' })}\n`);
  reportAsHook(process.env, 'read', [source]);
  reportAsHook(process.env, 'write', [target]);
  process.stdout.write(`${tests.length} tests\n`);
} catch (error) {
  process.stdout.write(`${reportOf(error).message}\n`);
  process.exitCode = 1;
}
