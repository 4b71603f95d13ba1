import type { Place } from '../../../shared/domain/review.ts';
import { MAX_EDITED_BYTES } from '../../../shared/domain/editing.ts';
import { Problem, reportOf } from '../../../shared/problems/problem.ts';
import { permittedFile } from '../../files/permitted.ts';
import { Source } from '../../inspect/source.ts';
import type { Reading } from './reading.ts';

/** Of groups, macros and included files within each other. */
export const MAX_DEPTH = 100;
const MAX_INCLUSIONS = 1000;

export function textOf(root: string, file: string, limit = MAX_EDITED_BYTES): string {
  using source = new Source(permittedFile(root, file));
  if (source.size > limit) {
    throw new Problem('fileTooLarge', { path: file, limit: `${Math.round(limit / 2 ** 20)} MB` });
  }
  return source.text().replaceAll(/\r\n?/g, '\n');
}

/** The files of a document that includes others. */
export class Sources {
  readonly root: string;
  readonly main: string;
  readonly #reading: Reading;
  readonly #open: string[] = [];
  #inclusions = 0;
  #hasBeenTooDeep = false;

  constructor(reading: Reading, root: string, main: string) {
    this.#reading = reading;
    this.root = root;
    this.main = main;
  }

  /** `place` is where it is included. */
  within(file: string, place: Place, read: (text: string) => void): void {
    if (this.#open.includes(file)) {
      return this.#reading.fault(place, `${file} includes itself. Remove this line.`);
    }
    if ((this.#inclusions += 1) > MAX_INCLUSIONS) return this.tooDeep(place);
    this.#reading.sources.add(file);
    this.#open.push(file);
    try {
      read(textOf(this.root, file));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#reading.fault(place, reportOf(error).message);
    }
    this.#open.pop();
  }

  missing(name: string, place: Place): void {
    this.#reading.fault(
      place,
      `There is no file \`${name}\` to include, so its text was not reviewed. Correct the name.`,
    );
  }

  tooDeep(place: Place): void {
    if (this.#hasBeenTooDeep) return;
    this.#hasBeenTooDeep = true;
    this.#reading.fault(
      place,
      'Brackets, macros or files are nested too deeply to be read. Look for one that uses itself.',
    );
  }
}
