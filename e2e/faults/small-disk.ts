import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, rmSync, statfsSync, statSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { errorCode } from '../../main/platform/file-errors.ts';
import type { Sandbox } from '../support/sandbox.ts';

const SIZE = 128 * 2 ** 20;
const TMPFS = 0x01021994;
const ZEROS = Buffer.alloc(4 * 2 ** 20);

// The folder is a part of its disk, so that the ballast lies outside the project.
const MOUNT = `set -e
while [ $# -gt 0 ]; do
  mount -t tmpfs -o size=${SIZE} small "$1"; mkdir -m 700 "$1/folder"; mount --bind "$1/folder" "$2"; shift 2
done
echo mounted; exec cat`;

const NAMES = ['project', 'state'] as const;
export type DiskName = (typeof NAMES)[number];

/** A tmpfs for the project and one for the state folder, in a mount namespace that ends with its last process. */
export class SmallDisks implements AsyncDisposable {
  readonly #sandbox: Sandbox;
  readonly #holder: ChildProcess;

  private constructor(sandbox: Sandbox, holder: ChildProcess) {
    this.#sandbox = sandbox;
    this.#holder = holder;
  }

  /** From here on, the sandbox starts `benchtop` in the namespace. */
  static async mount(sandbox: Sandbox): Promise<SmallDisks> {
    const places = NAMES.flatMap((name) => [`disks/${name}`, name].map((each) => sandbox.folder(each)));
    const holder = spawn('unshare', ['-Urm', 'sh', '-c', MOUNT, 'mount', ...places], {
      env: sandbox.env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')]);
    if (holder.exitCode !== null) throw new Error('the small disks were not mounted');
    const enter = ['nsenter', '-t', String(holder.pid), '-U', '-m', '--preserve-credentials'];
    sandbox.command = [...enter, 'env', '-C', sandbox.project, ...sandbox.command];
    return new SmallDisks(sandbox, holder);
  }

  get holderPid(): number {
    return this.#holder.pid;
  }

  /** The path by which the test reaches a file in the namespace. */
  reach(file: string): string {
    return path.join(`/proc/${this.holderPid}/root`, file);
  }

  /** With a few bytes to spare, a write is cut short instead of refused. */
  fill(name: DiskName, spare = 0): void {
    const ballast = this.#ballast(name);
    const { type, blocks, bsize } = statfsSync(path.dirname(ballast));
    if (type !== TMPFS || blocks * bsize !== SIZE) {
      throw new Error(`${ballast} is not on the test's own disk`);
    }
    try {
      for (;;) appendFileSync(ballast, ZEROS);
    } catch (error) {
      if (errorCode(error) !== 'ENOSPC') throw error;
    }
    truncateSync(ballast, statSync(ballast).size - spare);
  }

  free(): void {
    for (const name of NAMES) rmSync(this.#ballast(name), { force: true });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#holder.kill()) await once(this.#holder, 'exit');
  }

  #ballast(name: DiskName): string {
    return this.reach(path.join(this.#sandbox.root, 'disks', name, 'ballast'));
  }
}
