import { type Arm, type JobRequest, MAX_ARMS } from '../../shared/domain/job.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { needsNoQuotes, quoteArguments } from '../platform/shell.ts';

export type PlannedArm = Pick<Arm, 'index' | 'parameters' | 'command'>;

/** `${name}` is the shell's. */
const PLACEHOLDER = /(?<!\$)\{(\w+)\}/g;

export function commandLine(command: JobRequest['command']): string {
  return typeof command === 'string' ? command : quoteArguments(command);
}

/** Every combination of the grid's values, with the last parameter changing fastest. */
export function armsOf({ command, grid }: Pick<JobRequest, 'command' | 'grid'>): PlannedArm[] {
  const axes = Object.entries(grid).map(([name, values]) => ({ name, values: [...new Set(values)] }));
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MAX_ARMS) throw new Problem('gridTooLarge', { count, limit: MAX_ARMS });
  const used = new Set([command].flat().flatMap((part) => part.match(PLACEHOLDER) ?? []));
  for (const { name, values } of axes) {
    if (!used.has(`{${name}}`)) throw new Problem('gridUnused', { placeholder: `{${name}}` });
    // In a line of shell there is no telling which quotes a value lands in.
    const value = typeof command === 'string' ? values.find((each) => !needsNoQuotes(each)) : undefined;
    if (value !== undefined) throw new Problem('gridValueUnsafe', { value });
  }
  const combinations = axes.reduce<Record<string, string>[]>(
    (earlier, { name, values }) =>
      earlier.flatMap((some) => values.map((value) => ({ ...some, [name]: value }))),
    [{}],
  );
  return combinations.map((parameters, index) => ({
    index,
    parameters,
    command: commandLine(
      typeof command === 'string'
        ? fillIn(command, parameters)
        : command.map((part) => fillIn(part, parameters)),
    ),
  }));
}

export function fillIn(text: string, parameters: Record<string, string>): string {
  return text.replaceAll(PLACEHOLDER, (whole, name: string) =>
    Object.hasOwn(parameters, name) ? (parameters[name] ?? '') : whole,
  );
}
