import type { Place, ShownPassage } from '../../../shared/domain/review.ts';
import type { ReviewedKind } from '../../../shared/domain/reviewed-kind.ts';
import type { Remark } from '../remark.ts';
import type { Bibliography, Figure, Passage, ReviewedDocument, Span } from './document.ts';

const REFERENCES_HEADING =
  /^(?:\d+\.? )?(references|bibliography|works cited|literature( cited)?|sources|参考文献|literatur(verzeichnis)?|références|referencias)$/i;

const SURNAME = String.raw`(?:\b(?:[Vv][ao]n|[Dd][aeiu]|de[lnr]|dos|[Ll][ae]|te[nr]) ){0,2}\p{Lu}[\p{L}’'-]+`;
const NAMES = String.raw`${SURNAME}(?: et al\.?| (?:and|&) ${SURNAME})?`;
const YEAR = String.raw`(?:1[6-9]|20)\d\d[a-z]?(?:[,:] ?(?:pp?\. ?)?\d+(?:[-–]\d+)?)?`;
const TYPED_CITATION = new RegExp(
  [
    String.raw`(?<!(?:CI|IQR|interval|range)\W{0,3})\[[1-9]\d{0,2}(?: ?[-–,;] ?[1-9]\d{0,2}){0,30}\]`,
    String.raw`(?<=[(;,] ?|\(see )${NAMES},? ${YEAR}(?=[;)])`,
    String.raw`${NAMES} \(${YEAR}\)`,
  ].join('|'),
  'gu',
);
const ADDRESS = /\b(?:https?:\/\/|www\.|10\.\d{4,9}\/|arXiv: ?|PMID:? ?)\S+/gi;

const MAX_FAULTS = 50;

/** Each bracket that is never closed costs a search to the end, so reading stops after a few. */
export class TooManyFaults extends Error {}

type Opening = Omit<ShownPassage, 'text' | 'place'>;

/** Collects a document as a reader of some format goes through it. */
export class Reading {
  readonly sources = new Set<string>();
  readonly bibliographies: Bibliography[] = [];
  readonly ownKeys: string[] = [];
  /** While it is set, passages count as references. A heading sets it too. */
  isInReferences = false;
  readonly #passages: Passage[] = [];
  readonly #figures: Figure[] = [];
  readonly #faults: Remark[] = [];
  #opening: Opening = { kind: 'paragraph' };
  #open: Passage | undefined;
  #tables = 0;

  /** Ends the passage that is open. An empty one is dropped, unless it is a cell. */
  begin(opening: Opening = { kind: 'paragraph' }, place?: Place): void {
    const passage = this.#open;
    if (passage) this.#close(passage);
    this.#open = undefined;
    this.#opening = opening;
    if (place) this.#openAt(place);
  }

  /** Adds text from one line of the source. */
  write(text: string, place: Place, span?: Pick<Span, 'kind' | 'key'>): void {
    const spaced = text.replaceAll(/[ \t\r\n]+/g, ' ');
    if (!this.#open && spaced.trim() === '') return;
    const passage = this.#open ?? this.#openAt(place);
    const start = passage.text.length;
    const last = passage.lines.at(-1)?.place ?? passage.place;
    if (last.line !== place.line || last.path !== place.path) passage.lines.push({ offset: start, place });
    passage.text += start === 0 || passage.text.endsWith(' ') ? spaced.trimStart() : spaced;
    if (span) passage.spans.push({ ...span, start, end: passage.text.length });
  }

  /** Makes the present cell count, even if nothing is written in it. */
  keep(place: Place): void {
    if (!this.#open) this.#openAt(place);
  }

  cite(key: string, place: Place): void {
    this.write(`[${key}]`, place, { kind: 'citation', key });
  }

  newTable(): number {
    return (this.#tables += 1);
  }

  addFigure(name: string, file: string | undefined, place: Place): void {
    this.#figures.push({ name, file, place, passage: this.#passages.length + Number(Boolean(this.#open)) });
  }

  /** What cannot be read hides numbers from the review, which is why it counts among their checks. */
  fault(place: Place, message: string): void {
    const isLast = this.#faults.length + 1 >= MAX_FAULTS;
    const ending = isLast ? ' With so many faults, the rest was not read.' : '';
    this.#faults.push({ check: 'number.unread', severity: 'error', place, message: message + ending });
    if (isLast) throw new TooManyFaults();
  }

  finish(kind: ReviewedKind, path: string): ReviewedDocument {
    this.begin();
    return {
      kind,
      path,
      sources: [...new Set([path, ...this.sources])],
      passages: this.#passages,
      figures: this.#figures,
      bibliographies: this.bibliographies,
      ownKeys: this.ownKeys,
      faults: this.#faults,
    };
  }

  #openAt(place: Place): Passage {
    this.#open = {
      ...this.#opening,
      text: '',
      place,
      lines: [],
      spans: [],
      isReference: this.isInReferences,
    };
    return this.#open;
  }

  #close(passage: Passage): void {
    passage.text = passage.text.trimEnd();
    if (passage.text === '' && passage.kind !== 'cell') return;
    if (passage.kind === 'heading') this.isInReferences = REFERENCES_HEADING.test(passage.text);
    if (passage.kind === 'heading') passage.isReference = false;
    markAll(passage, ADDRESS, 'label');
    if (passage.kind !== 'formula') markAll(passage, TYPED_CITATION, 'citation');
    this.#passages.push(passage);
  }
}

function markAll({ text, spans }: Passage, pattern: RegExp, kind: Span['kind']): void {
  for (const { index: start, 0: found } of text.matchAll(pattern)) {
    const end = start + found.length;
    if (!spans.some((span) => span.start < end && start < span.end)) spans.push({ kind, start, end });
  }
}
