import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { Readable, Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type { Launch } from '../../agents/descriptor.ts';
import { settlesWithin } from '../host/waiting.ts';
import { killTree, OWN_PROCESS_GROUP } from '../platform/processes.ts';

const EXIT_GRACE_MS = 3000;
const STDERR_KEPT = 2000;
const LAST_WORDS_LENGTH = 200;

/** An agent's operating-system process. Its input is a pipe from us, so it ends even if the host is killed. */
export class AgentChild implements AsyncDisposable {
  /** Resolves, once it is gone, to how it ended. */
  readonly exited: Promise<string>;
  readonly input: WritableStream<Uint8Array>;
  readonly output: ReadableStream<Uint8Array>;
  readonly #child: ChildProcessWithoutNullStreams;
  #stderr = '';

  constructor({ command, args, environment }: Launch, cwd: string) {
    const child = spawn(command, args, { ...OWN_PROCESS_GROUP, cwd, env: environment });
    this.#child = child;
    this.input = Writable.toWeb(child.stdin);
    this.output = Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>;
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
    });
    this.exited = new Promise((resolve) => {
      child.once('error', (error) => resolve(error.message));
      child.once('exit', (code, signal) => {
        // Its MCP servers are in its process group.
        this.#killTree();
        resolve(signal ? `it was ended by ${signal}` : `exit code ${code}${this.#lastWords()}`);
      });
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Closing its input lets it stop its commands and save its sessions. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#child.stdin.destroy();
    if (!(await settlesWithin(this.exited, EXIT_GRACE_MS))) this.#killTree();
    await this.exited;
  }

  #killTree(): void {
    if (this.#child.pid) killTree(this.#child.pid, 'SIGKILL');
  }

  #lastWords(): string {
    const words = stripVTControlCharacters(this.#stderr).replaceAll(/\s+/g, ' ').trim();
    return words ? `: ${words.slice(-LAST_WORDS_LENGTH)}` : '';
  }
}
