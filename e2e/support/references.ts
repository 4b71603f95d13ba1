/** The reference on the first line that has these words, in a page's snapshot or a program's tree. */
export function refIn(tree: string, words: string): string {
  const line = tree.split('\n').find((each) => each.includes(words));
  const ref = /\[((?:f\d+)?[ewn]\d+)\]/.exec(line ?? '')?.[1];
  if (!ref) throw new Error(`no ${words} in:\n${tree}`);
  return ref;
}
