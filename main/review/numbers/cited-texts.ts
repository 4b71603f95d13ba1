import { readFileSync } from 'node:fs';
import type { LibraryEntry } from '../../../shared/domain/library.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { permittedFile } from '../../files/permitted.ts';
import type { Shelf } from '../../literature/library/shelf.ts';
import { folded } from '../../literature/library/words.ts';
import type { Span } from '../documents/document.ts';
import { Matcher } from './matcher.ts';
import type { Origin } from './origins.ts';
import { valuesInText } from './values.ts';

const MAX_UNKEYED_WORKS = 300;

export interface CitedText {
  matcher: Matcher;
  /** A number that is not in it is then not in the works. */
  isWhole: boolean;
}

/** The numbers in the library's copies of the works that a document cites. */
export class CitedTexts {
  readonly #shelf: Shelf;
  readonly #documentText: string;
  readonly #origins = new Map<string, Origin[]>();
  readonly #texts = new Map<string, CitedText>();

  constructor(shelf: Shelf, documentText: string) {
    this.#shelf = shelf;
    this.#documentText = documentText;
  }

  of(citations: Span[]): CitedText {
    const keys = [...new Set(citations.map(({ key }) => key))];
    const name = JSON.stringify(keys);
    let text = this.#texts.get(name);
    if (!text) {
      const entries = keys.flatMap((key) =>
        key === undefined ? this.#namedWorks() : (this.#shelf.entries.get(key) ?? []),
      );
      const originsOf = (entry: LibraryEntry | undefined): Origin[] => (entry ? this.#originsOf(entry) : []);
      const isWhole = keys.every((key) =>
        originsOf(this.#shelf.entries.get(key ?? '')).some(({ path }) => path),
      );
      this.#texts.set(name, (text = { matcher: new Matcher(entries.flatMap(originsOf)), isWhole }));
    }
    return text;
  }

  /** A mark such as [12] names no record, so it may mean any work whose first author the document names. */
  #namedWorks(): LibraryEntry[] {
    const words = new Set(folded(this.#documentText).match(/\p{L}+/gu));
    const isNamed = (family = ''): boolean =>
      folded(family)
        .match(/\p{L}+/gu)
        ?.every((word) => words.has(word)) ?? false;
    return [...this.#shelf.entries.values()]
      .filter(({ work }) => isNamed(work.authors[0]?.family))
      .slice(0, MAX_UNKEYED_WORKS);
  }

  #originsOf({ key, work, fullText }: LibraryEntry): Origin[] {
    let origins = this.#origins.get(key);
    if (!origins) {
      const cited = { kind: 'work', series: key, work: key, isSuperseded: false } as const;
      const abstract = valuesInText(`${work.title}. ${work.abstract ?? ''}`).map((value) => ({
        ...value,
        within: 'abstract',
      }));
      const whole = fullText && this.#read(fullText.path);
      origins = [
        { ...cited, values: abstract },
        ...(whole ? [{ ...cited, path: fullText.path, values: valuesInText(whole) }] : []),
      ];
      this.#origins.set(key, origins);
    }
    return origins;
  }

  /** A text that somebody has deleted leaves the abstract. */
  #read(path: string): string | undefined {
    try {
      return readFileSync(permittedFile(this.#shelf.root, path).file, 'utf8');
    } catch (error) {
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }
}
