import { diagnose, type Finding } from '../../doctor/doctor.ts';
import { childEnvironment } from '../../platform/environment.ts';
import { resolveLocations } from '../../platform/locations.ts';
import type { CommonFlags } from '../flags.ts';
import { printResult, table } from '../output.ts';

function rowsOf({ state, title, detail, fix }: Finding): string[][] {
  return [[state, title, detail], ...(fix ? [['', '', fix]] : [])];
}

export async function doctor(flags: CommonFlags): Promise<void> {
  const diagnosis = await diagnose(resolveLocations(flags), childEnvironment(process.env));
  printResult(flags, diagnosis, ({ checks }) => table(checks.flatMap(rowsOf)));
  if (!diagnosis.ok) process.exitCode = 1;
}
