/** Control characters other than tab and newline. In a model's words or a file's name they could drive the terminal. */
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n]/gu;

function inert(text: string): string {
  return text.replaceAll('\r\n', '\n').replaceAll(CONTROL_CHARACTERS, '\uFFFD');
}

export function print(text: string): void {
  if (text !== '') process.stdout.write(`${inert(text)}\n`);
}

/** Prints a command's result: the value itself under `--json`, and otherwise its description. */
export function printResult<Value>(
  flags: { json?: boolean },
  value: Value,
  describe: (value: Value) => string,
): void {
  if (flags.json) process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
  else print(describe(value));
}

/** Progress, warnings and errors. */
export function warn(message: string): void {
  process.stderr.write(`benchtop: ${inert(message)}\n`);
}

/** Lines up columns. The last one is left ragged. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
