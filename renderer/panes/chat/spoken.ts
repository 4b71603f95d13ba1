/** About a minute of speech. */
const MAX_SPOKEN_LENGTH = 800;

/** The start of an answer, in whole sentences, without its code, tables and marks. */
export function spokenPart(markdown: string): { text: string; isWhole: boolean } {
  const start = markdown.slice(0, MAX_SPOKEN_LENGTH * 10);
  const prose = start.replaceAll(/^```.*?(^```|$(?!\n))|^\|[^\n]*/gms, '');
  const words = prose.replaceAll(/\]\([^()\s]*\)|\*\*|`|!?\[|^#+ /gm, '').trim();
  let text = '';
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(words)) {
    if (text.length + segment.length > MAX_SPOKEN_LENGTH) break;
    text += segment;
  }
  return { text: text.trim(), isWhole: prose === markdown && text === words };
}
