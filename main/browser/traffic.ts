import type { Page, Request } from 'playwright-core';
import { Pulse } from '../host/pulse.ts';
import { settlesWithin } from '../host/waiting.ts';

const QUIET_MS = 500;
/** A stream never ends, and nor does an answer that the page leaves unread. */
const BODY_MS = 5000;

/** What a page is loading. Playwright's `networkidle` is reached once for a document, and misses what a click loads. */
export class Traffic {
  readonly #open = new Set<Request>();
  readonly #changed = new Pulse();

  constructor(page: Page) {
    const end = (request: Request): void => {
      if (this.#open.delete(request)) this.#changed.fire();
    };
    page.on('requestfinished', end).on('requestfailed', end);
    page.on('response', (response) => setTimeout(end, BODY_MS, response.request()).unref());
    page.on('request', (request) => {
      // Those of a document that is left may never be reported.
      if (replacesPage(request)) this.#open.clear();
      this.#open.add(request);
    });
  }

  async quiet(signal: AbortSignal): Promise<void> {
    while ((await settlesWithin(this.#changed.next(signal), QUIET_MS)) || this.#open.size > 0) {
      signal.throwIfAborted();
    }
  }
}

export function replacesPage(request: Request): boolean {
  return request.isNavigationRequest() && !request.serviceWorker() && !request.frame().parentFrame();
}
