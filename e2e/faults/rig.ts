import { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { type Connection, connect } from '../../main/gateway/client.ts';
import { killAll } from '../../main/platform/process-trees.ts';
import type { Api } from '../../shared/api/contract.ts';
import { Sandbox, type Server } from '../support/sandbox.ts';
import { type Process, processesOf } from './processes.ts';
import { SmallDisks } from './small-disk.ts';
import { Wire } from './wire.ts';

const PATIENCE_MS = 90_000;
const POLL_MS = 50;

/** A host on small disks and behind a wire, with what the workloads and the faults share. */
export class Rig implements AsyncDisposable {
  readonly sandbox: Sandbox;
  /** Workloads announce here the points of their progress at which a fault can strike. */
  readonly moments = new EventEmitter();
  /** What no fault excuses. The first ends the test. */
  readonly complaints: string[] = [];
  /** The runs that were reported as recorded, each with the file that it wrote if it succeeded. */
  readonly runs = new Map<string, string | undefined>();
  disks: SmallDisks | undefined;
  wire: Wire;
  host: Server;
  projectId: string;
  #connection: Promise<Connection> | undefined;

  constructor(sandbox = new Sandbox()) {
    this.sandbox = sandbox;
  }

  async start({ hasSmallDisks }: { hasSmallDisks: boolean }): Promise<void> {
    if (hasSmallDisks) this.disks = await SmallDisks.mount(this.sandbox);
    this.wire = await Wire.lay();
    await this.startHost();
    ({ id: this.projectId } = await this.host.api.projects.open({ path: this.sandbox.project }));
  }

  async startHost(): Promise<void> {
    // A start may rotate the log.
    this.refuseUnhandledRejections();
    const host = await this.sandbox.serve();
    this.host = host;
    this.wire.hostPort = Number(new URL(host.url).port);
    void host.finished.then(({ code, stderr }) => {
      if (!host.child.killed) this.complaints.push(`the host ended by itself with ${code}: ${stderr}`);
    });
  }

  /** Through the wire, connecting again as any client would. */
  async api(): Promise<Api> {
    this.#connection ??= this.#connect();
    return (await this.#connection).api;
  }

  read(file: string): string {
    const reachable = this.disks?.reach(file) ?? file;
    return existsSync(reachable) ? readFileSync(reachable, 'utf8') : '';
  }

  readInProject(file: string): string {
    return this.read(path.join(this.sandbox.project, file));
  }

  hostLog(): string[] {
    return ['host.log.old', 'host.log'].flatMap((name) =>
      this.read(path.join(this.sandbox.stateDir, 'logs', name)).split('\n'),
    );
  }

  /** The host outlives them, and so would hide the bugs behind them. */
  refuseUnhandledRejections(): void {
    expect(this.hostLog().filter((line) => line.includes('a rejection was not handled'))).toEqual([]);
  }

  processes(pattern = /^/): Process[] {
    return processesOf(this.sandbox.root, this.disks?.holderPid).filter(({ command }) =>
      pattern.test(command),
    );
  }

  /** Waits until nothing is `missing`, and says what was if that never happens. */
  async untilNo(what: string, missing: () => unknown[] | Promise<unknown[]>): Promise<void> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(POLL_MS)) {
      if (this.complaints.length > 0) throw new Error(this.complaints.join('\n'));
      const left = await missing();
      if (left.length === 0) return;
      if (Date.now() > deadline) throw new Error(`${what}: ${JSON.stringify(left)}`);
    }
  }

  until(what: string, condition: () => boolean | Promise<boolean>): Promise<void> {
    return this.untilNo('never happened', async () => ((await condition()) ? [] : [what]));
  }

  /** After a test that passed, there is no process left to kill. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.complaints.push('the test is over');
    killAll(this.processes().map(({ pid }) => pid));
    await this.wire?.[Symbol.asyncDispose]();
    await this.disks?.[Symbol.asyncDispose]();
  }

  #connect(): Promise<Connection> {
    const connecting = connect({ url: this.wire.url, token: this.host.token });
    const forget = () => (this.#connection = undefined);
    void connecting.then(({ closed }) => closed).then(forget, forget);
    return connecting;
  }
}
