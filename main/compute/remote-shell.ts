import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { Problem } from '../../shared/problems/problem.ts';
import { quoteArguments } from '../platform/shell.ts';

const ANSWER_SECONDS = 120;
const MAX_GREETING_BYTES = 1024 * 1024;

/** Bash reads a script as the first line of its input, and leaves the rest of the input to that script. */
export const BOOTSTRAP = 'IFS= read -r script; eval "$(printf %b "$script")"';

export type Bytes = AsyncIterable<Uint8Array>;

/** A way to a machine's bash. */
export interface Transport {
  /** Runs `BOOTSTRAP`, and yields what it prints. Throws if that fails. */
  run(input: Bytes, signal: AbortSignal): Bytes;
}

/** Any text as one word of bash. */
export function word(text: string | number): string {
  return quoteArguments([String(text)]);
}

/** Runs scripts in the folder that a machine keeps for jobs. Whatever its login prints is dropped. */
export class RemoteShell {
  readonly #transport: Transport;
  readonly #name: string;
  readonly #folder: string;

  constructor(transport: Transport, { name, folder }: { name: string; folder: string }) {
    this.#transport = transport;
    this.#name = name;
    this.#folder = word(folder.replace(/^~(\/|$)/, './'));
  }

  /** For a transfer, which takes as long as it takes. */
  stream(script: string, signal: AbortSignal, data?: Bytes): Bytes {
    const mark = randomUUID();
    const enter = `cd && mkdir -p -- ${this.#folder} && cd -- ${this.#folder} && mkdir -p -m 700 inputs jobs`;
    const line = `printf ${mark}; (${enter} || exit\n${script}\n)`
      .replaceAll('\\', '\\\\')
      .replaceAll('\n', '\\n');
    async function* input(): Bytes {
      yield Buffer.from(`${line}\n`);
      if (data) yield* data;
    }
    return this.#after(mark, this.#transport.run(input(), signal));
  }

  async bytes(script: string, signal: AbortSignal): Promise<Buffer> {
    const mark = randomUUID();
    const patience = AbortSignal.timeout(ANSWER_SECONDS * 1000);
    const output = await buffer(
      this.stream(`(${script}\n) && printf ${mark}`, AbortSignal.any([signal, patience])),
    ).catch((error: unknown) => {
      throw patience.aborted
        ? new Problem('machineSilent', { name: this.#name, seconds: ANSWER_SECONDS })
        : error;
    });
    if (!output.includes(mark)) throw this.#noScript();
    return output.subarray(0, output.lastIndexOf(mark));
  }

  async text(script: string, signal: AbortSignal): Promise<string> {
    return (await this.bytes(script, signal)).toString();
  }

  async *#after(mark: string, output: Bytes): Bytes {
    let greeting: Buffer | undefined = Buffer.alloc(0);
    for await (const chunk of output) {
      if (!greeting) {
        yield chunk;
        continue;
      }
      greeting = Buffer.concat([greeting, chunk]);
      const at = greeting.indexOf(mark);
      if (at < 0 && greeting.length > MAX_GREETING_BYTES) break;
      if (at < 0) continue;
      yield greeting.subarray(at + mark.length);
      greeting = undefined;
    }
    if (greeting) throw this.#noScript();
  }

  #noScript(): Problem {
    const detail =
      'the login ran no script. A start-up file there may start another shell, or read its input.';
    return new Problem('machineCommandFailed', { name: this.#name, detail });
  }
}

/** The `name=value` lines that our scripts print. A name may come more than once. */
export class Facts {
  readonly #values = new Map<string, string[]>();

  constructor(text: string) {
    for (const [, name = '', value = ''] of text.matchAll(/^(\w+)=(.+)$/gm)) {
      const values = this.#values.get(name) ?? [];
      values.push(value.trim());
      this.#values.set(name, values);
    }
  }

  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  whole(name: string): number | undefined {
    const text = this.text(name) ?? '';
    return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
  }
}
