import type { LibraryEntry } from '../../../../shared/domain/library.ts';
import { shorten } from '../../../../shared/wording.ts';
import { storedText } from '../../../literature/library/passages.ts';
import { type Passage, placeIn, type Span } from '../../documents/document.ts';
import { sentenceAround } from '../../documents/sentences.ts';
import { occursIn } from '../../quotations.ts';
import type { Remark } from '../../remark.ts';

const QUOTED =
  /“([^“”]+)”|„([^„“]+)“|«([^«»]+)»|(?<![\p{L}\p{N}])"([^"]+)"|(?<![\p{L}\p{N}])‘((?:[^‘’]|’(?=\p{L}))+)’/gu;
/** Fewer are more often a term than a quotation. */
const MIN_WORDS = 4;

interface Quotation {
  words: string;
  passage: Passage;
  index: number;
  citations: Span[];
}

function citationsIn({ spans }: Passage, start: number, end: number): Span[] {
  return spans.filter((span) => span.kind === 'citation' && span.start >= start && span.start < end);
}

/** Without the citations in it, which become gaps. */
function wordsOf(passage: Passage, start: number, end: number): string {
  return citationsIn(passage, start, end)
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (text, span) => `${text.slice(0, span.start - start)}…${text.slice(span.end - start)}`,
      passage.text.slice(start, end),
    );
}

function inlineIn(passage: Passage): Quotation[] {
  const { text, spans } = passage;
  return [...text.matchAll(QUOTED)].flatMap(({ 0: whole, index }) => {
    if (spans.some((span) => span.kind === 'code' && span.start <= index && index < span.end)) return [];
    const close = index + whole.length;
    const citations = citationsIn(
      passage,
      sentenceAround(text, index).start,
      Math.max(sentenceAround(text, close - 1).end, close + 3),
    );
    return { words: wordsOf(passage, index + 1, close - 1), passage, index, citations };
  });
}

/** A block is a quotation if a citation ends it, or introduces it with a colon. Others are notes and warnings. */
function blockAt(passage: Passage, before: Passage | undefined): Quotation[] {
  const { text } = passage;
  const closing = citationsIn(passage, 0, text.length).filter(({ end }) =>
    /^(?:\W|\[[^\]]*\])*$/.test(text.slice(end)),
  );
  const opening = before?.text.endsWith(':')
    ? citationsIn(before, sentenceAround(before.text, before.text.length - 1).start, before.text.length)
    : [];
  const end = Math.min(text.length, ...closing.map(({ start }) => start));
  // Without the name that signs it.
  const words = wordsOf(passage, 0, end).replace(/(?<=[.!?”"]) ?(?:—|–|--).{0,60}$/, '');
  return [{ words, passage, index: 0, citations: [...opening, ...closing] }];
}

function quotationsIn(passages: Passage[]): Quotation[] {
  return passages
    .flatMap((passage, index) => {
      if (passage.isReference) return [];
      const inline = inlineIn(passage);
      return passage.kind === 'quotation' && inline.length === 0
        ? blockAt(passage, passages[index - 1])
        : inline;
    })
    .filter(({ words, citations }) => citations.length > 0 && words.trim().split(' ').length >= MIN_WORDS);
}

/** A quotation is wrong only if the full text of every work that is cited beside it is held, and none has it. */
export async function checkQuotations(
  root: string,
  passages: Passage[],
  entryOf: (key: string) => LibraryEntry | undefined,
): Promise<Remark[]> {
  const remarks: Remark[] = [];
  for (const { words, passage, index, citations } of quotationsIn(passages)) {
    const sources = await Promise.all(
      citations.map(async ({ key }) => {
        const entry = key === undefined ? undefined : entryOf(key);
        const whole = entry?.fullText && (await storedText(root, entry.fullText.path).catch(() => undefined));
        return { key, isWhole: Boolean(whole), texts: [entry?.work.title, entry?.work.abstract, whole] };
      }),
    );
    if (sources.some(({ texts }) => texts.some((text) => text && occursIn(words, text)))) continue;
    const [place, shown] = [placeIn(passage, index), `"${shorten(words.trim(), 80)}"`];
    const lacking = sources.find(({ isWhole }) => !isWhole);
    if (lacking) {
      const reason = lacking.key
        ? `the library has no full text of \`${lacking.key}\`. Fetch it, or add its PDF.`
        : 'its source is not cited by a key of the library.';
      remarks.push({
        check: 'citation.unchecked',
        severity: 'note',
        place,
        about: words,
        message: `Not checked: the quotation ${shown}, since ${reason}`,
      });
    } else {
      const names = sources.map(({ key }) => `\`${key}\``).join(' or ');
      remarks.push({
        check: 'citation.quotation',
        severity: 'error',
        place,
        about: words,
        message: `${shown} does not occur in the stored text of ${names}. Copy the words from there, or remove the quotation marks.`,
      });
    }
  }
  return remarks;
}
