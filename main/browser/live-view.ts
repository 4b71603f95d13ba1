import type { Page } from 'playwright-core';
import type { PagePicture } from '../../shared/domain/browser.ts';
import { Pulse } from '../host/pulse.ts';
import { ignore } from './tab.ts';

const WAIT_MS = 10_000;
const SCREENCAST = { size: { width: 1600, height: 1600 }, quality: 75, fps: 15 };

/** Pictures of the tab in front, taken only while somebody looks. A slow viewer skips to the newest. */
export class LiveView {
  readonly #front: () => Page | undefined;
  readonly #pulse = new Pulse();
  #filmed: Page | undefined;
  #latest: PagePicture | undefined;
  #unwatched: NodeJS.Timeout | undefined;

  constructor(front: () => Page | undefined) {
    this.#front = front;
  }

  async after(number: number, gone?: AbortSignal): Promise<PagePicture | null> {
    clearTimeout(this.#unwatched);
    this.#unwatched = setTimeout(() => {
      this.#unwatched = undefined;
      this.#film(undefined);
    }, 2 * WAIT_MS).unref();
    this.refresh();
    const newer = (): PagePicture | null => (this.#latest?.number === number ? null : (this.#latest ?? null));
    if (!newer()) {
      await this.#pulse.next(AbortSignal.any([AbortSignal.timeout(WAIT_MS), ...(gone ? [gone] : [])]));
    }
    return newer();
  }

  refresh(): void {
    if (this.#unwatched) this.#film(this.#front());
  }

  #film(page: Page | undefined): void {
    if (page === this.#filmed) return;
    void this.#filmed?.screencast.stop().catch(ignore);
    this.#filmed = page;
    void page?.screencast
      .start({
        ...SCREENCAST,
        onFrame: ({ data, viewportWidth: width, viewportHeight: height }) => {
          if (page !== this.#filmed) return;
          this.#latest = {
            number: (this.#latest?.number ?? 0) + 1,
            jpeg: data.toString('base64'),
            width,
            height,
          };
          this.#pulse.fire();
        },
      })
      .catch(ignore);
  }
}
