import { spawn } from 'node:child_process';
import { hash, randomUUID } from 'node:crypto';
import { addAbortListener, once } from 'node:events';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import type { Machine } from '../../../shared/domain/machine.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { settlesWithin } from '../../host/waiting.ts';
import type { Environment } from '../../platform/environment.ts';
import { isWindows } from '../../platform/paths.ts';
import { findProgram, OWN_PROCESS_GROUP } from '../../platform/processes.ts';
import { localSocketPath } from '../../platform/sockets.ts';
import { BOOTSTRAP, type Bytes, type Transport } from '../remote-shell.ts';
import { type Ask, openAskpass, unansweredVariables } from './askpass.ts';
import { explainFailure } from './failures.ts';

const STDERR_KEPT = 4000;
const STDERR_WAIT_MS = 500;
const SIGN_IN_MS = 5 * 60_000;
/** ssh makes its socket under a name that is longer by this. */
const SOCKET_SUFFIX = '.0123456789abcdef';

/** None of them touches how a host's key is checked, or how the user is known. */
const OPTIONS = [
  'ConnectTimeout=20',
  'ServerAliveInterval=15',
  'ServerAliveCountMax=4',
  'RequestTTY=no',
  'RemoteCommand=none',
  'ClearAllForwardings=yes',
  'ForwardX11=no',
  'PermitLocalCommand=no',
];
/** The connection stays for a working day after its last use, even without the host, so a code is asked for once. */
const SHARING = ['ControlMaster=auto', 'ControlPersist=8h'];
/** It means the same to sh, csh and fish. A login shell finds Slurm and `module` as the user does. */
const REMOTE_COMMAND = `bash -lc '${BOOTSTRAP}'`;

interface Call {
  args: string[];
  signal: AbortSignal;
  input?: Bytes;
  variables?: Record<string, string>;
}

/** One machine, through the system's OpenSSH. */
export class SshConnection implements Transport {
  readonly #machine: Machine;
  readonly #environment: Environment;
  readonly #folder: string;
  /** After a refusal nothing is tried until a person connects, since repeated failures get an account locked. */
  #refusal: Problem | undefined;
  #connecting: Promise<void> | undefined;

  constructor(machine: Machine, { stateDir, environment }: { stateDir: string; environment: Environment }) {
    this.#machine = machine;
    this.#environment = environment;
    this.#folder = path.join(stateDir, 'compute');
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
  }

  connect(ask: Ask | undefined): Promise<void> {
    return (this.#connecting ??= this.#signIn(ask).finally(() => (this.#connecting = undefined)));
  }

  async *run(input: Bytes, signal: AbortSignal): Bytes {
    if (this.#refusal) throw this.#refusal;
    yield* this.#ssh({
      args: ['-o', 'BatchMode=yes', '--', this.#machine.host, REMOTE_COMMAND],
      input,
      signal,
    });
  }

  async disconnect(): Promise<void> {
    // It fails where there is no connection, which is the aim.
    await Promise.allSettled([
      buffer(
        this.#ssh({ args: ['-O', 'exit', '--', this.#machine.host], signal: AbortSignal.timeout(5000) }),
      ),
    ]);
  }

  async #signIn(ask: Ask | undefined): Promise<void> {
    const givenUp = new AbortController();
    const askOrGiveUp: Ask = async (prompt, withdrawn) => {
      const answer = await ask?.(prompt, withdrawn);
      // ssh would send an empty password, and ask again.
      if (typeof answer !== 'string') givenUp.abort();
      return answer ?? null;
    };
    // Windows shares no connection, so each look at a job would ask again.
    using askpass = ask && !isWindows ? openAskpass(this.#folder, askOrGiveUp) : undefined;
    const signal = AbortSignal.any([givenUp.signal, AbortSignal.timeout(SIGN_IN_MS)]);
    const args = [...(askpass ? [] : ['-o', 'BatchMode=yes']), '--', this.#machine.host, 'true'];
    try {
      await buffer(this.#ssh({ args, signal, variables: askpass?.variables }));
      this.#refusal = undefined;
    } catch (error) {
      if (!signal.aborted) throw error;
      throw new Problem('machineNeedsSignIn', { name: this.#machine.name, detail: 'no answer was given.' });
    }
  }

  async *#ssh({ args, signal, input, variables }: Call): Bytes {
    const program = findProgram('ssh', this.#environment);
    if (!program) throw new Problem('sshMissing');
    signal.throwIfAborted();
    const asked = path.join(this.#folder, `asked-${randomUUID()}`);
    // In a session of its own, it cannot ask on the host's terminal.
    const child = spawn(program, [...this.#options(), ...args], {
      ...OWN_PROCESS_GROUP,
      env: { ...this.#environment, ...(variables ?? unansweredVariables(asked)) },
    });
    const exited = once(child, 'exit');
    let stderr = '';
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
    const source = Readable.from(input ?? [], { objectMode: false });
    source.on('error', (error) => child.stdout.destroy(error)).pipe(child.stdin);
    // If ssh stops reading, its exit code and its words say why.
    child.stdin.on('error', () => source.destroy());
    using _stopping = addAbortListener(signal, () => child.stdout.destroy(signal.reason as Error));
    try {
      yield* child.stdout;
      const [code] = (await exited) as [number | null];
      if (code === 0) return;
      // A jump host's process may keep the stream open.
      await settlesWithin(finished(child.stderr), STDERR_WAIT_MS);
      const problem = existsSync(asked)
        ? new Problem('machineNeedsSignIn', {
            name: this.#machine.name,
            detail: 'its jump host has a question.',
          })
        : explainFailure(this.#machine.name, code, stderr);
      if (problem.code === 'machineNeedsSignIn') this.#refusal = problem;
      throw problem;
    } finally {
      child.kill();
      rmSync(asked, { force: true });
      for (const stream of [source, child.stdin, child.stderr]) stream.destroy();
    }
  }

  #options(): string[] {
    const { host, sshConfig } = this.#machine;
    const options = [...OPTIONS, ...(isWindows ? [] : SHARING)].flatMap((option) => ['-o', option]);
    if (sshConfig) options.push('-F', sshConfig);
    if (isWindows) return options;
    const name = hash('sha256', JSON.stringify([host, sshConfig])).slice(0, 12);
    const socket = localSocketPath(this.#folder, name + SOCKET_SUFFIX).slice(0, -SOCKET_SUFFIX.length);
    return [...options, '-S', socket.replaceAll('%', '%%')];
  }
}
