/** Wakes readers who then fetch what is new by themselves, so a slow reader needs no buffer. */
export class Pulse {
  readonly #waiters = new Set<() => void>();

  fire(): void {
    for (const wake of this.#waiters) wake();
  }

  /** Resolves at the next pulse, or when the signal aborts. */
  next(signal?: AbortSignal): Promise<void> {
    if (signal?.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#waiters.delete(wake);
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      this.#waiters.add(wake);
      signal?.addEventListener('abort', wake);
    });
  }
}
