import type { Passage, Span } from '../documents/document.ts';
import { sentenceAround } from '../documents/sentences.ts';
import { isExempt } from './exemptions.ts';
import { isRound, type Numeral, numeralsIn } from './numerals.ts';
import { wordsOf } from './words.ts';

const REACH = 60;

const HEDGE = /(?:\b(?:about|around|roughly|approximately|nearly|almost|some|ca\.|approx\.)\s|[~∼≈]\s?)$/i;
const FALL =
  /decreas|declin|reduc|drop|\bfell\b|\bfall|lower|\bless\b|fewer|\blos[st]|smaller|shorter|lighter|slower|negative|below/i;
const PROTOCOL_UNIT =
  /^[\s-]?(?:°|(?:[mμµn]?(?:s|L|l|M)|sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|weeks?|months?|years?|rpm|fold|bit|well|pt|dpi)\b)/;
const SHARED_PERCENT = /^\s?(?:[-–±]|to|and)\s?[-−]?[\d.]+\s?%/;

/** A number that a document states, and what is said of it. */
export interface Mention extends Numeral {
  passage: number;
  /** Its sentence or, in a table, its row's and column's headings. */
  context: string;
  words: Set<string>;
  citations: Span[];
  /** `hedged` follows a word such as "about". */
  isHedged: boolean;
  /** The sentence says that something fell, so its size may be given without the sign. */
  mayBeNegative: boolean;
  /** What it means if nothing matches: `result` is an error, `setting` a warning, and `count` is too slight to report. */
  weight: 'result' | 'setting' | 'count';
}

export function mentionsIn(passages: Passage[]): Mention[] {
  const headings = tableHeadings(passages);
  return passages.flatMap((passage, index) =>
    passage.isReference ? [] : mentionsOf(passage, index, headings.get(passage)),
  );
}

interface Headings {
  text: string;
  citations: Span[];
  isPercent: boolean;
  /** The cell is itself in the first row or column. */
  isHeading: boolean;
}

function mentionsOf(passage: Passage, index: number, headings: Headings | undefined): Mention[] {
  const { text, spans, kind } = passage;
  return numeralsIn(text).flatMap((numeral): Mention[] => {
    const before = text.slice(Math.max(0, numeral.start - REACH), numeral.start);
    const after = text.slice(numeral.end, numeral.end + REACH);
    if (spans.some(({ start, end }) => start < numeral.end && numeral.start < end)) return [];
    if ((kind === 'heading' && numeral.start === 0) || isExempt({ ...numeral, before, after })) return [];
    const { start, end } = sentenceAround(text, numeral.start);
    const context = `${headings?.text ?? ''} ${text.slice(start, end)}`.trim();
    const isPercent = numeral.isPercent || SHARED_PERCENT.test(after) || Boolean(headings?.isPercent);
    const isStated = /[=±] ?$/.test(before) || isPercent || (kind === 'cell' && !headings?.isHeading);
    const isMinor =
      kind === 'formula'
        ? isRound(numeral) || numeral.isWhole
        : numeral.isWhole && numeral.value < 10 && !isStated;
    const isChosen =
      (isRound(numeral) && (numeral.isWhole || !isStated) && kind !== 'cell') ||
      Boolean(headings?.isHeading) ||
      (numeral.isWhole && PROTOCOL_UNIT.test(after));
    return [
      {
        ...numeral,
        isPercent,
        passage: index,
        context,
        words: new Set(wordsOf(context)),
        // A citation often stands just after the full stop.
        citations:
          headings?.citations ??
          spans.filter((span) => span.kind === 'citation' && span.start >= start && span.start <= end),
        isHedged: HEDGE.test(before),
        mayBeNegative: numeral.value > 0 && FALL.test(context),
        weight: (isMinor && 'count') || (isChosen && 'setting') || 'result',
      },
    ];
  });
}

function tableHeadings(passages: Passage[]): Map<Passage, Headings> {
  const headings = new Map<Passage, Headings>();
  const cells = passages.filter(({ grid }) => grid);
  for (const table of Map.groupBy(cells, ({ grid }) => grid?.table).values()) {
    const rows = [...Map.groupBy(table, ({ grid }) => grid?.row).values()];
    for (const row of rows) {
      const names = row.filter(({ text }) => /^\p{L}/u.test(text)).map(({ text }) => text);
      const citations = row.flatMap(({ spans }) => spans.filter(({ kind }) => kind === 'citation'));
      for (const [column, cell] of row.entries()) {
        const above = rows[0]?.[column]?.text ?? '';
        const isPercent = /\(%\)|[, ]%$|^%/.test(above) || /\(%\)/.test(row[0]?.text ?? '');
        const isHeading = row === rows[0] || (column === 0 && row.length > 1);
        headings.set(cell, {
          text: [...names, above].join(' '),
          citations,
          isPercent: isPercent && !isHeading,
          isHeading,
        });
      }
    }
  }
  return headings;
}
