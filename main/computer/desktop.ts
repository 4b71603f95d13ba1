import PQueue from 'p-queue';
import type { Control } from '../../shared/api/computer.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Foundation } from '../host/foundation.ts';
import { readSettings } from '../settings/settings-store.ts';
import { reasonToBar } from './barred.ts';
import { countPrograms, Driver } from './driver.ts';
import { References } from './references.ts';
import type { RunningApp } from './widget.ts';

/** An outside client has no turn whose end would say that it is done. */
const IDLE_MS = 10 * 60_000;

export interface User {
  owner: string;
  /** Aborts with its turn, if it has one. */
  ended: AbortSignal | undefined;
  allowsApp: (name: string) => Promise<boolean>;
}

/** The desktop, as one call of a tool has it. */
export interface Desktop {
  driver: Driver;
  references: References;
  signal: AbortSignal;
  /** Undefined once it has no window. It is refused if it is off limits or not approved, which is asked each time. */
  appOf: (pid: number) => Promise<RunningApp | undefined>;
}

interface Spell {
  apps: Set<string>;
  stopped: AbortController;
  idle: NodeJS.Timeout | undefined;
}

/** Who is using the desktop, and with which programs. There is one mouse, so they take turns. */
export class Computer implements Disposable {
  readonly #foundation: Pick<Foundation, 'stateDir' | 'environment' | 'changes'>;
  readonly #spells = new Map<string, Spell>();
  readonly #references = new References();
  readonly #calls = new PQueue({ concurrency: 1 });
  #driver: Driver | undefined;

  constructor(foundation: Pick<Foundation, 'stateDir' | 'environment' | 'changes'>) {
    this.#foundation = foundation;
  }

  get isOn(): boolean {
    return readSettings(this.#foundation.stateDir).computerUse;
  }

  list(): Control[] {
    return Array.from(this.#spells, ([owner, { apps }]) => ({ owner, apps: [...apps] }));
  }

  async check(): Promise<{ apps: number }> {
    const { environment, stateDir } = this.#foundation;
    return { apps: await countPrograms(stateDir, await environment) };
  }

  use<Result>(user: User, work: (desktop: Desktop) => Promise<Result>): Promise<Result> {
    if (!this.isOn) throw new Problem('computerOff');
    const { apps, stopped } = this.#spellOf(user);
    const { signal } = stopped;
    return this.#calls.add(async () => {
      signal.throwIfAborted();
      const { environment, stateDir } = this.#foundation;
      const driver = (this.#driver ??= new Driver(stateDir, await environment));
      const appOf = async (pid: number): Promise<RunningApp | undefined> => {
        signal.throwIfAborted();
        const app = (await driver.run('listApps')).find((each) => each.pid === pid);
        const reason = app && reasonToBar(app);
        if (reason) throw new Problem('computerAppBlocked', { app: app.name, reason });
        if (!app || apps.has(app.name)) return app;
        if (!(await user.allowsApp(app.name))) throw new Problem('computerAppDenied', { app: app.name });
        apps.add(app.name);
        this.#foundation.changes.announce('computer');
        return await appOf(pid);
      };
      return await work({ driver, references: this.#references, signal, appOf });
    });
  }

  /** Returns whom it stopped. A key or a drag that is under way ends first, so that nothing is left pressed. */
  stop(): string[] {
    const owners = [...this.#spells.keys()];
    for (const owner of owners) this.#end(owner);
    return owners;
  }

  reconsider(): void {
    if (!this.isOn) this.stop();
  }

  [Symbol.dispose](): void {
    this.stop();
    this.#driver?.[Symbol.dispose]();
  }

  #spellOf({ owner, ended }: User): Spell {
    ended?.throwIfAborted();
    let spell = this.#spells.get(owner);
    if (!spell) {
      const end = (): void => this.#end(owner);
      spell = {
        apps: new Set(),
        stopped: new AbortController(),
        idle: ended ? undefined : setTimeout(end, IDLE_MS).unref(),
      };
      ended?.addEventListener('abort', end, { signal: spell.stopped.signal });
      this.#spells.set(owner, spell);
      this.#foundation.changes.announce('computer');
    }
    spell.idle?.refresh();
    return spell;
  }

  #end(owner: string): void {
    const spell = this.#spells.get(owner);
    clearTimeout(spell?.idle);
    spell?.stopped.abort(new Problem('computerStopped'));
    this.#spells.delete(owner);
    this.#foundation.changes.announce('computer');
    if (this.#spells.size === 0) void this.#calls.add(() => this.#driver?.[Symbol.dispose]());
  }
}
