import { awaitsConfirmation, isOver } from '../../../shared/domain/investigation.ts';
import { type ProblemReport, reportOf } from '../../../shared/problems/problem.ts';
import type { Foundation } from '../../host/foundation.ts';
import { Pulse } from '../../host/pulse.ts';
import type { Services } from '../../host/services.ts';
import { readSettings } from '../../settings/settings-store.ts';
import { Docket, keyOf, type Place } from './docket.ts';
import { Dossier, type Stored } from './dossier.ts';

interface Task {
  /** A plan does not, so that several can be confirmed in one evening. */
  takesSlot: boolean;
  stopping: AbortController;
  finished: Promise<void>;
}

/** The queue. Each investigation's file says what it needs next, so starting and resuming are the same thing. */
export class Investigations implements AsyncDisposable {
  readonly docket: Docket;
  /** Fires when a person has done something for which a pause may be waiting. */
  readonly replies = new Pulse();
  readonly #tasks = new Map<string, Task>();
  /** Those whose failure could not be saved, as on a full disk. They wait for a retry, or for the next start. */
  readonly #unsaved = new Map<string, ProblemReport>();
  #services: Services | undefined;

  constructor({ stateDir }: Pick<Foundation, 'stateDir'>) {
    this.docket = new Docket(stateDir);
  }

  get workingCount(): number {
    return this.#tasks.size;
  }

  holds(place: Place): boolean {
    return this.#tasks.has(keyOf(place)) || this.docket.has(place);
  }

  unsavedFailureOf(place: Place): ProblemReport | undefined {
    return this.#unsaved.get(keyOf(place));
  }

  /** The docket comes first: an entry with no file is dropped, but a file with no entry would look like another machine's. */
  enqueue(dossier: Dossier, stored: Stored): void {
    this.docket.add(dossier);
    dossier.save(stored);
    this.#unsaved.delete(keyOf(dossier));
    this.reconsider();
  }

  /** Once agents can reach the host. */
  open(services: Services): void {
    this.#services = services;
    this.reconsider();
  }

  /** Starts whatever can start. */
  reconsider(): void {
    const services = this.#services;
    if (!services) return;
    this.replies.fire();
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        services.logger.warn({ err: error }, 'an investigation could not be taken up');
      }
    };
    attempt(() => {
      for (const place of this.docket.queue) attempt(() => this.#consider(services, place));
    });
  }

  /** It leaves the queue, and nothing of it is running once this resolves. */
  async withdraw(place: Place): Promise<void> {
    this.docket.remove(place);
    const task = this.#tasks.get(keyOf(place));
    task?.stopping.abort();
    await task?.finished;
    this.#unsaved.delete(keyOf(place));
  }

  /** They stay in the queue, for the next start. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#services = undefined;
    const tasks = [...this.#tasks.values()];
    for (const { stopping } of tasks) stopping.abort();
    await Promise.all(tasks.map(({ finished }) => finished));
  }

  #consider(services: Services, place: Place): void {
    if (this.#tasks.has(keyOf(place)) || this.#unsaved.has(keyOf(place))) return;
    if (!services.projects.ids().includes(place.projectId)) return this.docket.remove(place);
    const dossier = new Dossier(services, place);
    const stored = dossier.find();
    if (!stored || isOver(stored)) return this.docket.remove(place);
    if (awaitsConfirmation(stored)) return;
    const takesSlot = stored.plan !== null && stored.confirmed;
    const taken = [...this.#tasks.values()].filter((task) => task.takesSlot).length;
    if (!takesSlot || taken < readSettings(services.stateDir).maxInvestigations) {
      this.#start(dossier, takesSlot);
    } else if (stored.state !== 'queued') dossier.update({ state: 'queued' });
  }

  #start(dossier: Dossier, takesSlot: boolean): void {
    const stopping = new AbortController();
    const finished = import('./loop.ts')
      .then(({ advance }) => advance(dossier, stopping.signal))
      .catch((error: unknown) => {
        dossier.services.logger.error({ err: error }, 'an investigation was given up');
        this.#unsaved.set(keyOf(dossier), reportOf(error));
        dossier.services.changes.announce('investigations', dossier.projectId);
      })
      .finally(() => {
        this.#tasks.delete(keyOf(dossier));
        this.reconsider();
      });
    this.#tasks.set(keyOf(dossier), { takesSlot, stopping, finished });
  }
}
