/** A full stop that ends a sentence, and not an abbreviation or an initial. */
const END =
  /(?<!\b(?:al|e\.g|i\.e|vs|cf|ca|approx|[Ff]igs?|[Ee]qs?|[Nn]o|Dr)|[ .(]\p{Lu})[.!?]["”’)]? (?=["“(]?[\p{Lu}\d])|。/gu;
/** Bounds the work in a passage with no punctuation. */
const REACH = 600;

/** The extent of the sentence that holds an offset. */
export function sentenceAround(text: string, offset: number): { start: number; end: number } {
  const from = Math.max(0, offset - REACH);
  const ends = [...text.slice(from, offset + REACH).matchAll(END)].map(
    ({ index, 0: mark }) => from + index + mark.length,
  );
  return {
    start: ends.findLast((end) => end <= offset) ?? from,
    end: ends.find((end) => end > offset) ?? Math.min(text.length, offset + REACH),
  };
}
