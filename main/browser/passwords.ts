import type { Frame, Locator, Page } from 'playwright-core';

export const HIDDEN = '[hidden]';
/** A shorter one is hidden in its field, but occurs in too many other words. */
const DISTINCT_LENGTH = 6;
const MARK = 'data-benchtop-secret';
const FIELDS = `input:is([type=password i], [autocomplete*=password i], [autocomplete*=one-time-code i], [${MARK}])`;
const SECRET_PARAMETER = /token|key|sig|secret|passw|session|auth|credential|^code$/i;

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
    const frames = page.frames().filter((frame) => frame.url() !== '');
    const values = await Promise.all(
      frames.map((frame) =>
        passwordFields(frame)
          .evaluateAll(
            (fields: Field[], mark) =>
              fields.map((field) => {
                field.setAttribute(mark, '');
                return field.value;
              }),
            MARK,
          )
          .catch((error: unknown) => (frame.isDetached() ? [] : Promise.reject(error))),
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
    url.username = url.password = url.hash = '';
    for (const name of new Set(url.searchParams.keys())) {
      if (SECRET_PARAMETER.test(name) && !/keyword|author/i.test(name)) url.searchParams.set(name, 'hidden');
    }
    return this.hideIn(url.href);
  }
}
