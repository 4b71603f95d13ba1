import { addAbortListener } from 'node:events';
import { InvalidError, ModalClient, NotFoundError, type Sandbox, type SandboxCreateParams } from 'modal';
import { gpusOf, megabytesOf } from '../../../shared/domain/job-terms.ts';
import type { JobState } from '../../../shared/domain/job.ts';
import type { Machine } from '../../../shared/domain/machine.ts';
import { messageOf, Problem } from '../../../shared/problems/problem.ts';
import { untilAborted } from '../../host/waiting.ts';
import type { Environment } from '../../platform/environment.ts';
import { BOOTSTRAP, type Bytes, RemoteShell } from '../remote-shell.ts';
import { type Backend, type Batch, idsOf, type Sighting } from './backend.ts';

const PORTER_IMAGE = 'debian:bookworm-slim';
const PORTER_IDLE_MS = 60_000;
const PORTER_LIFE_MS = 6 * 3_600_000;
/** By the code that `poll` gives. It has 124 for a sandbox that Modal stopped at its timeout. */
const OUTCOMES: Record<number, JobState> = { 0: 'completed', 124: 'timeout' };
/** gRPC's codes for a request that is wrong in itself: invalid, not found, not permitted, and a failed precondition. */
const REFUSALS: unknown[] = [3, 5, 7, 9];

export type ModalServices = Pick<ModalClient, 'apps' | 'images' | 'sandboxes' | 'volumes' | 'close'>;

/** Without these variables, the client reads `~/.modal.toml`. */
export function modalClient(environment: Environment): ModalServices {
  try {
    return new ModalClient({
      tokenId: environment.MODAL_TOKEN_ID,
      tokenSecret: environment.MODAL_TOKEN_SECRET,
      environment: environment.MODAL_ENVIRONMENT,
    });
  } catch (error) {
    return explain(error);
  }
}

/**
 * Each arm is a sandbox, and the machine's folder is a volume. The client cannot read or write a volume itself, so a
 * small sandbox, the porter, runs the scripts that `ssh` would.
 */
export class ModalBackend implements Backend {
  readonly shell: RemoteShell;
  readonly keepsTime = true;
  readonly #client: ModalServices;
  readonly #machine: Machine;
  #porter: Porter | undefined;
  #committed: Promise<unknown> = Promise.resolve();

  constructor(client: ModalServices, machine: Machine) {
    this.#client = client;
    this.#machine = machine;
    this.shell = new RemoteShell({ run: (input, signal) => this.#run(input, signal) }, machine);
  }

  async connect(): Promise<void> {
    await this.#client.apps.fromName(this.#machine.host, { createIfMissing: true }).catch(explain);
  }

  async disconnect(): Promise<void> {
    await Promise.allSettled([this.#commit()]);
    this.#client.close();
  }

  /** A sandbox's name is unique in its app, and finds it again. */
  async launch({ name, plan, arms }: Batch, signal: AbortSignal): Promise<string[]> {
    await this.#commit().catch(explain);
    const { image = '', cpus, memory } = plan.resources;
    const gpus = plan.resources.gpus ? gpusOf(plan.resources.gpus) : undefined;
    const memoryMiB = memory ? megabytesOf(memory) : undefined;
    const ids: string[] = [];
    for (const { index } of arms) {
      signal.throwIfAborted();
      const sandbox =
        (await this.#find(`${name}-${index}`)) ??
        (await this.#create(image, {
          name: `${name}-${index}`,
          tags: { benchtop: 'arm' },
          command: ['bash', 'job.sh', String(index)],
          workdir: `${this.#machine.folder}/jobs/${name}`,
          timeoutMs: plan.seconds * 1000,
          gpu: gpus?.count ? `${gpus.type}:${gpus.count}` : undefined,
          // What a sandbox uses above its request is billed too, which the limits prevent.
          cpu: cpus,
          cpuLimit: cpus,
          memoryMiB,
          memoryLimitMiB: memoryMiB,
        }).catch((error: unknown) => {
          if (ids.length === 0 && isRefusal(error)) {
            throw new Problem('jobRefused', { detail: messageOf(error) });
          }
          return explain(error);
        }));
      ids.push(sandbox.sandboxId);
    }
    return ids;
  }

  async look(batches: Batch[]): Promise<Map<string, Sighting>> {
    try {
      const { appId } = await this.#client.apps.fromName(this.#machine.host);
      const sightings = new Map<string, Sighting>();
      for await (const { sandboxId } of this.#client.sandboxes.list({ appId, tags: { benchtop: 'arm' } })) {
        sightings.set(sandboxId, { state: 'running' });
      }
      for (const id of batches.flatMap(idsOf)) {
        if (!sightings.has(id)) sightings.set(id, await this.#poll(id));
      }
      return sightings;
    } catch (error) {
      return explain(error);
    }
  }

  async cancel(batch: Batch): Promise<void> {
    for (const { index } of batch.arms) {
      await (await this.#find(`${batch.name}-${index}`))?.terminate().catch(explain);
    }
  }

  async #poll(id: string): Promise<Sighting> {
    try {
      const code = await (await this.#client.sandboxes.fromId(id)).poll();
      if (code === null) return { state: 'running' };
      return { state: 'ended', outcome: OUTCOMES[code] ?? 'failed', exitCode: code };
    } catch (error) {
      if (error instanceof NotFoundError) return { state: 'ended' };
      throw error;
    }
  }

  #find(name: string): Promise<Sandbox | undefined> {
    return this.#client.sandboxes
      .fromName(this.#machine.host, name, { includeTerminated: true })
      .catch((error: unknown) => (error instanceof NotFoundError ? undefined : explain(error)));
  }

  async #create(image: string, params: SandboxCreateParams): Promise<Sandbox> {
    const { apps, images, sandboxes, volumes } = this.#client;
    const { host, folder } = this.#machine;
    const app = await apps.fromName(host, { createIfMissing: true });
    const volume = await volumes.fromName(`${host}-jobs`, { createIfMissing: true });
    return sandboxes.create(app, images.fromRegistry(image), { ...params, volumes: { [folder]: volume } });
  }

  /** What a sandbox wrote to a volume is certain to reach others only once it has ended. */
  #commit(): Promise<unknown> {
    const porter = this.#porter;
    this.#porter = undefined;
    this.#committed = Promise.allSettled([this.#committed]).then(async () => {
      await porter?.queue;
      await porter?.sandbox?.terminate({ wait: true });
    });
    return this.#committed;
  }

  /** One script at a time, since a volume cannot be reloaded while a file on it is open. */
  async *#run(input: Bytes, signal: AbortSignal): Bytes {
    const porter = (this.#porter ??= { queue: Promise.resolve() });
    const ahead = porter.queue;
    const turn = Promise.withResolvers<void>();
    porter.queue = ahead.then(() => turn.promise);
    try {
      await untilAborted(ahead, signal);
      yield* this.#execute(await untilAborted(this.#ready(porter), signal), input, signal);
    } catch (error) {
      signal.throwIfAborted();
      explain(error);
    } finally {
      turn.resolve();
    }
  }

  async #ready(porter: Porter): Promise<Sandbox> {
    if (porter.sandbox && (await porter.sandbox.poll()) === null) await porter.sandbox.reloadVolumes();
    else {
      porter.sandbox = await this.#create(PORTER_IMAGE, {
        idleTimeoutMs: PORTER_IDLE_MS,
        timeoutMs: PORTER_LIFE_MS,
        blockNetwork: true,
      });
    }
    return porter.sandbox;
  }

  async *#execute(sandbox: Sandbox, input: Bytes, signal: AbortSignal): Bytes {
    const process = await sandbox.exec(['bash', '-c', BOOTSTRAP], { mode: 'binary' });
    const output = process.stdout.getReader();
    const failure = new AbortController();
    const stopped = AbortSignal.any([signal, failure.signal]);
    using _stopping = addAbortListener(stopped, () => void Promise.allSettled([process.closeStdin()]));
    ReadableStream.from(input)
      .pipeTo(process.stdin, { signal })
      .catch((error: unknown) => failure.abort(error));
    for (;;) {
      const { done, value } = await untilAborted(output.read(), stopped);
      if (done) break;
      yield value;
    }
    if ((await process.wait()) === 0) return;
    const detail = Buffer.from(await process.stderr.readBytes()).toString();
    throw new Problem('machineCommandFailed', { name: this.#machine.name, detail: detail.trim() });
  }
}

interface Porter {
  sandbox?: Sandbox;
  queue: Promise<void>;
}

function isRefusal(error: unknown): boolean {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  return (
    error instanceof InvalidError || REFUSALS.includes(code) || /Image build .* failed/.test(messageOf(error))
  );
}

function explain(error: unknown): never {
  throw error instanceof Problem ? error : new Problem('modalFailed', { detail: messageOf(error) });
}
