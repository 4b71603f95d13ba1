// oxlint-disable-next-line no-control-regex -- A terminal's codes start with Escape.
const TERMINAL_CODE = /\u001b\[[0-?]*[ -/]*[@-~]/g;

/** Drops colours, and keeps only the last state of a progress bar that redraws its line. */
export function plainOutput(text: string): string {
  return text
    .replaceAll(TERMINAL_CODE, '')
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .trimEnd();
}
