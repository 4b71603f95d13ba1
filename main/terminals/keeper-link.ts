import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, Problem } from '../../shared/problems/problem.ts';
import { settlesWithin } from '../host/waiting.ts';
import { type KeeperPlaces, keeperPlaces } from '../keeper/places.ts';
import { encode, type Methods, onLines, type Reply } from '../keeper/protocol.ts';
import { replaceFileSync } from '../platform/replace-file.ts';
import { resourcePath } from '../platform/resources.ts';
import { isNobodyListening } from '../platform/sockets.ts';

const PATIENCE_MS = 20_000;
const POLL_MS = 10;

export class KeeperConnection {
  readonly #socket: Socket;
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #whenLost: () => Error;
  #calls = 0;

  constructor(socket: Socket, onChange: () => void, whenLost: () => Error) {
    this.#socket = socket;
    this.#whenLost = whenLost;
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      for (const { reject } of this.#pending.values()) reject(whenLost());
      onChange();
    });
    onLines(socket, (line) => {
      const { call, result, error } = JSON.parse(line) as Reply;
      if (call === undefined) return onChange();
      const pending = this.#pending.get(call);
      this.#pending.delete(call);
      if (error === undefined) pending?.resolve(result);
      else pending?.reject(new Error(error));
    });
  }

  get isOpen(): boolean {
    return !this.#socket.destroyed;
  }

  close(): void {
    this.#socket.destroy();
  }

  call<Method extends keyof Methods>(
    method: Method,
    params: Parameters<Methods[Method]>[0],
  ): Promise<Awaited<ReturnType<Methods[Method]>>> {
    if (!this.isOpen) return Promise.reject(this.#whenLost());
    const pending = Promise.withResolvers<unknown>();
    this.#calls += 1;
    this.#pending.set(this.#calls, pending);
    this.#socket.write(encode({ call: this.#calls, method, params }));
    return pending.promise as Promise<Awaited<ReturnType<Methods[Method]>>>;
  }
}

/** The host's line to the keeper. Closing it leaves every terminal running. */
export class KeeperLink implements Disposable {
  readonly #stateDir: string;
  readonly #onChange: () => void;
  #connection: KeeperConnection | undefined;
  /** Attempts take turns, so that two cannot start a keeper each. */
  #attempts: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(stateDir: string, onChange: () => void) {
    this.#stateDir = stateDir;
    this.#onChange = onChange;
  }

  [Symbol.dispose](): void {
    this.#isClosed = true;
    this.#connection?.close();
  }

  get places(): KeeperPlaces {
    return keeperPlaces(this.#stateDir);
  }

  ifRunning(): Promise<KeeperConnection | undefined> {
    return this.#inTurn(() => this.#connect());
  }

  started(): Promise<KeeperConnection> {
    return this.#inTurn(async () => (await this.#connect()) ?? this.#launch());
  }

  #inTurn<Found extends KeeperConnection | undefined>(
    attempt: () => Promise<Found>,
  ): Promise<Found | KeeperConnection> {
    const open = (): KeeperConnection | undefined =>
      this.#connection?.isOpen ? this.#connection : undefined;
    const result = this.#attempts.then(async () => open() ?? (await attempt()));
    this.#attempts = Promise.allSettled([result]);
    return result;
  }

  async #connect(): Promise<KeeperConnection | undefined> {
    if (this.#isClosed) throw new Problem('connectionLost');
    const socket = connect(this.places.socket);
    try {
      await once(socket, 'connect');
      const connection = new KeeperConnection(socket, this.#onChange, () => this.#unreachable('it stopped'));
      const greeting = connection.call('greet', { token: readFileSync(this.places.token, 'utf8') });
      if (!(await settlesWithin(greeting, PATIENCE_MS))) throw new Error('it is stuck');
      await greeting;
      if (this.#isClosed) connection.close();
      return (this.#connection = connection);
    } catch (error) {
      socket.destroy();
      if (isNobodyListening(error)) return undefined;
      throw error instanceof Problem ? error : this.#unreachable(messageOf(error));
    }
  }

  async #launch(): Promise<KeeperConnection> {
    const { folder, token, log } = this.places;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(token)) replaceFileSync(token, randomBytes(32).toString('hex'), { mode: 0o600 });
    const errors = openSync(log, 'w', 0o600);
    const child = spawn(process.execPath, [resourcePath('out/keeper/keeper.mjs'), this.#stateDir], {
      cwd: folder,
      // Each terminal's environment comes with its request. Windows cannot start a program without SystemRoot.
      env: { ELECTRON_RUN_AS_NODE: '1', SystemRoot: process.env.SystemRoot },
      detached: true,
      windowsHide: true,
      stdio: ['ignore', 'ignore', errors],
    });
    closeSync(errors);
    child.unref();
    await once(child, 'spawn');
    for (
      const deadline = Date.now() + PATIENCE_MS;
      Date.now() < deadline && !child.exitCode;
      await delay(POLL_MS)
    ) {
      const connection = await this.#connect();
      if (connection) return connection;
    }
    throw this.#unreachable('it did not start');
  }

  #unreachable(detail: string): Problem {
    return new Problem('keeperUnreachable', { detail, log: this.places.log });
  }
}
