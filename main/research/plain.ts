/** A model's or a stranger's words stay words, in Markdown. */
export function plain(text: string): string {
  return text
    .trim()
    .replaceAll(/\s+/g, ' ')
    .replaceAll(
      /[\\`*_[\]|$#~{}]|<(?=[a-z/!?])|&(?=#?\w+;)|^[-+=>:]|(?<=^\d+)[.)](?= )|(?<=^Table):/gi,
      String.raw`\$&`,
    );
}
