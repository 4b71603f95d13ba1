import { replaceMaths } from '../../shared/domain/markdown-maths.ts';

/** Rewrites every spelling of maths with double dollars, the only one that the parser is told to accept. */
export function normaliseMaths(text: string): string {
  return replaceMaths(text, ({ tex, isDisplayed, typed, offset }) => {
    const indent = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
    const alone = /^[ \t]*$/.test(indent) && /^[ \t]*(\r?\n|$)/.test(text.slice(offset + typed.length));
    return isDisplayed && alone ? `$$\n${indent}${tex}\n${indent}$$` : `$$${tex}$$`;
  });
}
