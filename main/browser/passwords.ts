import type { Frame, Locator, Page } from 'playwright-core';
import { loadedFrames, wasReplaced } from './frames.ts';

const HIDDEN = '[hidden]';
/** A shorter one is hidden in its field, but occurs in too many other words. */
const DISTINCT_LENGTH = 6;
const MARK = 'data-benchtop-secret';
const FIELDS = `input:is([type=password i], [autocomplete*=password i], [autocomplete*=one-time-code i], [${MARK}])`;
/** Not every `key`: a `taxonKey` or a `datasetKey` says what the data are. */
const SECRET_PARAMETER =
  /token|secret|passw|credential|signature|session|(?:api|access|auth|private|user)[-_]?key|^(?:key|sig|code|auth|authorization|ticket|jwt)$/i;

interface Field {
  value: string;
  setAttribute: (name: string, value: string) => void;
}

export function passwordFields(frame: Frame): Locator {
  return frame.locator(FIELDS);
}

/** What has stood in a conversation's password fields. It is remembered, since a page may show it again elsewhere. */
export class Passwords {
  readonly #known = new Set<string>();

  /** A field is marked, so that it stays secret when "show password" makes it an ordinary one. */
  async gatherFrom(page: Page): Promise<void> {
    const values = await Promise.all(
      loadedFrames(page).map((frame) =>
        passwordFields(frame)
          .evaluateAll(
            (fields: Field[], mark) =>
              fields.map((field) => {
                field.setAttribute(mark, '');
                return field.value;
              }),
            MARK,
          )
          .catch((error: unknown) => (frame.isDetached() || wasReplaced(error) ? [] : Promise.reject(error))),
      ),
    );
    for (const value of values.flat().filter((each) => each.trim() !== '')) {
      const inForm = new URLSearchParams({ value }).toString().slice('value='.length);
      const spellings = [value, value.trim().replaceAll(/\s+/g, ' '), encodeURIComponent(value), inForm];
      for (const spelling of spellings) this.#known.add(spelling);
    }
  }

  hideIn(text: string): string {
    if (this.#known.size === 0) return text;
    return [...this.#known]
      .filter(({ length }) => length >= DISTINCT_LENGTH)
      .sort((a, b) => b.length - a.length)
      .reduce((shown, password) => shown.replaceAll(password, HIDDEN), text);
  }

  hideValue(value: string): string {
    return this.#known.has(value) ? HIDDEN : this.hideIn(value);
  }

  /** For records that get shared, where a signed link would give away access. */
  cleanAddress(address: string): string {
    const url = new URL(address);
    url.username = url.password = '';
    // A single-page app keeps its place in the fragment, and a sign-in its token.
    if (url.hash.split(/[#?&;]/).some((pair) => SECRET_PARAMETER.test(pair.split('=', 1).join('')))) {
      url.hash = '';
    }
    for (const name of new Set(url.searchParams.keys())) {
      if (SECRET_PARAMETER.test(name)) url.searchParams.set(name, 'hidden');
    }
    return this.hideIn(url.href);
  }
}
