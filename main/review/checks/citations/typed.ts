import { identifierOf, type WorkIds } from '../../../../shared/domain/work.ts';
import { parseIdentifier } from '../../../literature/identifiers.ts';
import { type Passage, placeIn, type ReviewedDocument } from '../../documents/document.ts';
import { sentenceAround } from '../../documents/sentences.ts';
import { type Mention, RETRACTION } from './mention.ts';

const IDENTIFIER = new RegExp(
  [
    // Not one within a publisher's address, which may go on with /full or v2.
    String.raw`(?:doi\.org/ ?|(?<![\w/.=-]))10\. ?\d{4,9}/ ?[^\s"“”]+`,
    String.raw`(?:arxiv: ?|arxiv\.org/(?:abs|pdf)/)[\w./-]+`,
    String.raw`(?:PMID:? ?|pubmed\.ncbi\.nlm\.nih\.gov/)\d+`,
    String.raw`\bPMC\d{4,9}\b`,
  ].join('|'),
  'gi',
);
const MAX_BREAKS = 2;

/** A PDF does not say whether an identifier at the end of a line goes on in the next. */
function readingsOf(
  { text, lines }: Pick<Passage, 'text' | 'lines'>,
  start: number,
  end: number,
  breaks: number,
): WorkIds[] {
  const own = parseIdentifier(text.slice(start, end).replaceAll(/(?<=[./]) /g, ''));
  const next =
    breaks > 0 && lines.some(({ offset }) => offset === end + 1)
      ? /^[^\s[]+/.exec(text.slice(end + 1))?.[0]
      : undefined;
  if (!next || !own?.doi) return own ? [own] : [];
  const joined = {
    text: text.slice(0, end) + text.slice(end + 1),
    lines: lines.map((line) => ({ ...line, offset: line.offset - 1 })),
  };
  return [...readingsOf(joined, start, end + next.length, breaks - 1), own];
}

/** The identifiers that stand in the text, each once. */
export function citedInText({ passages, kind }: ReviewedDocument): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const [number, passage] of passages.entries()) {
    const { text, spans, isReference } = passage;
    // A reference may begin on the page before.
    const before = kind === 'pdf' && passage.kind !== 'item' ? passages[number - 1]?.text.slice(-500) : '';
    for (const { 0: typed, index } of text.matchAll(IDENTIFIER)) {
      const isCode = spans.some(
        (span) =>
          span.kind === 'code' &&
          span.start <= index &&
          index < span.end &&
          span.end - span.start > typed.length + 20,
      );
      const isBroken = kind !== 'pdf' && /^\S*[./] /.test(typed);
      const ids =
        isCode || isBroken
          ? []
          : readingsOf(passage, index, index + typed.length, kind === 'pdf' ? MAX_BREAKS : 0);
      const name = identifierOf(ids.at(-1) ?? {});
      const identity = JSON.stringify(ids);
      if (!name || (mentions.has(identity) && !isReference)) continue;
      const { start, end } = sentenceAround(text, index);
      const place = placeIn(passage, index);
      mentions.set(identity, {
        name,
        place,
        citedAt: place,
        admitsRetraction: !isReference && RETRACTION.test(text.slice(start, end).replaceAll(IDENTIFIER, '')),
        ids,
        isAmbiguous: ids.length > 1,
        words: isReference
          ? `${before} ${text}`.replaceAll(/(?:https?:\/\/|10\.\d{4,9}\/)\S+/g, '')
          : undefined,
      });
    }
  }
  return [...mentions.values()];
}

/** Those that are typed out, and so cannot be looked up. */
export function referencesWithoutIdentifier({ passages }: ReviewedDocument): Passage[] {
  return passages.filter(
    ({ isReference, text, spans }) =>
      isReference &&
      /\b(1[6-9]|20)\d\d/.test(text) &&
      text.search(IDENTIFIER) < 0 &&
      !spans.some(({ key }) => key),
  );
}
