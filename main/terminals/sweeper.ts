import type { Pane } from '../../shared/domain/layout.ts';
import type { Logger } from '../host/logger.ts';
import { parentProcesses } from '../platform/process-facts.ts';
import type { TerminalService } from './terminal-service.ts';

const SWEEP_INTERVAL_MS = 60_000;
/** Long enough to reopen a pane that was closed by mistake. */
export const GRACE_MS = 15 * 60_000;

type Terminals = Pick<TerminalService, 'list' | 'statuses' | 'close'>;

/** Ends the terminals that no pane has shown for a while, unless something runs in them, even in the background. */
export class TerminalSweeper implements Disposable {
  readonly #terminals: Terminals;
  readonly #panes: () => Pane[];
  readonly #timer: NodeJS.Timeout;
  #hiddenSince = new Map<string, number>();

  constructor(terminals: Terminals, panes: () => Pane[], logger: Logger) {
    this.#terminals = terminals;
    this.#panes = panes;
    this.#timer = setInterval(() => {
      this.sweep(Date.now()).catch((error: unknown) =>
        logger.warn({ err: error }, 'idle terminals were not ended'),
      );
    }, SWEEP_INTERVAL_MS).unref();
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }

  async sweep(now: number): Promise<void> {
    const all = await this.#terminals.list();
    const shown = new Set(all.length > 0 ? this.#panes().map(({ state }) => state.terminalId) : []);
    const hidden = all.filter(({ id, busy }) => !shown.has(id) && !busy);
    this.#hiddenSince = new Map(hidden.map(({ id }) => [id, this.#hiddenSince.get(id) ?? now]));
    const due = hidden.filter(({ id }) => now - (this.#hiddenSince.get(id) ?? now) >= GRACE_MS);
    if (due.length === 0) return;
    const [statuses, parents] = await Promise.all([this.#terminals.statuses(), parentProcesses()]);
    for (const { id, state } of due) {
      const status = statuses.get(id);
      const isIdle = status && parents && !parents.has(status.pid);
      if (state !== 'running' || isIdle) await this.#terminals.close(id);
    }
  }
}
