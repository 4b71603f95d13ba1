/** Text of up to three pages of a disk, so that a write often crosses from one into the next. */
export function filler(number: number): string {
  return `${number} 鳥 `.repeat(1 + ((number * 389) % 1200));
}
