import { Pulse } from '../host/pulse.ts';
import type { Transfer } from './connection.ts';
import { ignore } from './tab.ts';

/** The last file that a page began to send. It is kept, since what began it may have been a dialog, a key or a timer. */
export class Offer {
  readonly #arrived = new Pulse();
  #transfer: Transfer | undefined;
  #isNew = false;

  replace(transfer?: Transfer): void {
    void this.#transfer?.discard().catch(ignore);
    this.#transfer = transfer;
    this.#isNew = true;
    this.#arrived.fire();
  }

  /** Its name, the first time that it is asked for. */
  announce(): string | undefined {
    const name = this.#isNew ? this.#transfer?.name : undefined;
    this.#isNew = false;
    return name;
  }

  /** Waits for one. It is discarded when the signal aborts. */
  async take(signal: AbortSignal): Promise<Transfer> {
    while (!this.#transfer && !signal.aborted) await this.#arrived.next(signal);
    const transfer = this.#transfer;
    if (!transfer || signal.aborted) throw signal.reason;
    this.#transfer = undefined;
    signal.addEventListener('abort', () => void transfer.discard().catch(ignore));
    return transfer;
  }
}
