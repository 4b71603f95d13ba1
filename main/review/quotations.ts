import { folded } from '../literature/library/words.ts';

/** Marks an omission, or words that the quoter put in. */
const GAP = /\.\s?\.\s?\.|…|\[[^[\]]*\]/;

/** A PDF breaks and hyphenates words freely, so only letters, and numbers with their points and signs, count. */
function skeletonOf(text: string): string {
  return folded(text.normalize('NFKC'))
    .replaceAll(/(?<=^|[\s(=])[-−–](?=\.?\d)/g, '−')
    .replaceAll(/(?!\.\d|−\.?\d)[^\p{L}\p{N}<>=%]/gu, '');
}

/** Whether a text holds a quotation, whatever its case, spacing and punctuation. Its parts must come in order. */
export function occursIn(quotation: string, text: string): boolean {
  const whole = skeletonOf(text);
  const parts = quotation.split(GAP).map(skeletonOf).filter(Boolean);
  let from = 0;
  for (const part of parts) {
    const at = whole.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return parts.length > 0;
}
