import type { Reading } from './reading.ts';

const HEADING =
  /^(?:\d+(?:\.\d+)*\.? )?(?:Abstract|Introduction|Methods?|Results|Discussion|Conclusions?|References|Bibliography|Appendix.{0,40})$|^\d+(?:\.\d+)*\.? \p{Lu}[^\d.,]{2,60}$/u;
const CAPTION = /^(?:Figure|Fig\.|Table) S?\d+[:.|]/;
const CONTENTS_LINE = /(?: ?\.){6,} ?\d+$/;
/** A line that ends well short of the others ends its paragraph. */
const FULL_LINE = 0.8;

/** A page's number, a line's number, or the marks along an axis. */
function isFurniture(line: string): boolean {
  if (/\p{L}/u.test(line)) return CONTENTS_LINE.test(line);
  const values = line.replaceAll('−', '-').split(' ').map(Number);
  const steps = values.slice(1).map((value, index) => (value - (values[index] ?? 0)).toPrecision(3));
  return !values.some(Number.isNaN) && steps.length !== 1 && new Set(steps).size <= 1;
}

/** A PDF has only lines, so its paragraphs are a guess, and its tables are read as prose. */
export function readPdf(reading: Reading, path: string, pages: string[]): void {
  if (pages.join('').trim() === '') {
    reading.fault(
      { path, page: 1, line: 1 },
      'This PDF has no text, so it is probably a scan. Review its source, or run OCR on it.',
    );
  }
  for (const [index, page] of pages.entries()) {
    // Formulas are set in Unicode's mathematical letters.
    const lines = page
      .replaceAll(/[\u{1D400}-\u{1D7FF}ℎ]/gu, (letter) => letter.normalize('NFKC'))
      .split('\n');
    const usual =
      lines.map(({ length }) => length).toSorted((a, b) => a - b)[Math.floor(lines.length * 0.75)] ?? 0;
    for (const [below, typed] of lines.entries()) {
      const line = typed.trim();
      if (isFurniture(line)) continue;
      const isHeading = HEADING.test(line);
      if (isHeading) reading.begin({ kind: 'heading', level: 2 });
      else if (CAPTION.test(line)) reading.begin({ kind: 'caption' });
      else if (/^\[\d+\] /.test(line) && reading.isInReferences) reading.begin({ kind: 'item' });
      reading.write(`${line} `, { path, page: index + 1, line: below + 1 });
      if (isHeading || (line.length < usual * FULL_LINE && /[.:\d]$/.test(line))) reading.begin();
    }
    reading.begin();
  }
}
