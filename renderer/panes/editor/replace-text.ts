import type { editor } from 'monaco-editor/editor/editor.api.js';

/** Changes only the lines that differ, as one step to undo, so that the cursor and the scroll position stay. */
export function replaceText(model: editor.ITextModel, text: string): void {
  const old = model.getValue();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) head += 1;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  // Whole lines, or the cut could fall inside a surrogate pair.
  const first = model.getPositionAt(head).lineNumber;
  const last = model.getPositionAt(old.length - tail).lineNumber;
  const range = {
    startLineNumber: first,
    startColumn: 1,
    endLineNumber: last,
    endColumn: model.getLineMaxColumn(last),
  };
  const start = model.getOffsetAt({ lineNumber: first, column: 1 });
  const kept = old.length - model.getOffsetAt({ lineNumber: last, column: range.endColumn });
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: text.slice(start, text.length - kept) }], () => null);
  model.pushStackElement();
}
