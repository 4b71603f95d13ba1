/** With JSON's escapes. About 5,000 tokens. */
const PART_BYTES = 20_000;

export interface Part {
  text: string;
  lines: number;
  /** The `offset` of the next part. */
  next?: number;
}

/** As many whole lines as fit in one result. */
export function partOf(lines: string[], offset: number): Part {
  let [end, bytes] = [offset, 0];
  for (; end < lines.length; end += 1) {
    bytes += Buffer.byteLength(JSON.stringify(lines[end]));
    if (bytes > PART_BYTES && end > offset) break;
  }
  return {
    text: lines.slice(offset, end).join('\n'),
    lines: lines.length,
    ...(end < lines.length && { next: end }),
  };
}
