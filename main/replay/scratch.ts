import { isUtf8 } from 'node:buffer';
import { constants, mkdirSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { chmod, copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Run } from '../../shared/domain/run.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { explainWriteError, statIfReachable } from '../platform/file-errors.ts';
import { removeTree } from '../platform/files.ts';
import { pathWithin } from '../platform/paths.ts';
import { realPath } from '../provenance/recorded-path.ts';
import type { Mount, Sandbox } from '../sandbox/confinement.ts';
import { type Relocate, relocation } from './relocation.ts';

const PRIVATE_MODE = { data: 0o600, code: 0o700 };

/** A temporary stand-in for a project. Commands run in it, so nothing in it is trusted: no link is followed out. */
export class Scratch implements AsyncDisposable {
  readonly #base = mkdtempSync(path.join(realpathSync.native(tmpdir()), 'benchtop-reproduce-'));
  readonly #root: string;
  readonly #sandbox: Sandbox | undefined;
  readonly #lent = new Map<string, string>();
  readonly project = this.folder('project');

  constructor(root: string, sandbox: Sandbox | undefined) {
    this.#root = root;
    this.#sandbox = sandbox;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return removeTree(this.#base);
  }

  /** Where commands find the project. */
  get visibleRoot(): string {
    return this.#sandbox?.canMount ? this.#root : this.project;
  }

  /** A folder beside the project. */
  folder(name: string): string {
    const folder = path.join(this.#base, name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** Turns the paths of the project, then and now, into ones that lead here. */
  relocationFor(run: Run): Relocate {
    return relocation(
      [run.root, this.#root].filter((root) => root !== this.visibleRoot),
      this.project,
    );
  }

  mounts(): Mount[] {
    const lentTo = (place: string): Mount[] =>
      [...this.#lent].map(([file, source]) => ({ source, target: path.join(place, file), writable: false }));
    return [
      ...lentTo(this.project),
      { source: this.project, target: this.#root, writable: true },
      ...lentTo(this.#root),
    ];
  }

  /** The real path of a file that a command made, if it did. */
  find(file: string): string | undefined {
    const real = realPath(path.join(this.project, file));
    return pathWithin(this.project, real) && statIfReachable(real)?.isFile() ? real : undefined;
  }

  makeFolder(folder: string): string {
    const real = realPath(path.join(this.project, folder));
    if (pathWithin(this.project, real) === undefined) throw new Problem('outsideProject', { path: folder });
    mkdirSync(real, { recursive: true });
    return real;
  }

  async remove(file: string): Promise<void> {
    this.#lent.delete(file);
    const folder = realPath(path.join(this.project, path.dirname(file)));
    if (pathWithin(this.project, folder) === undefined) return;
    await rm(path.join(folder, path.basename(file)), { force: true, recursive: true });
  }

  async copy(
    source: string,
    file: string,
    role: keyof typeof PRIVATE_MODE,
    relocate?: Relocate,
  ): Promise<void> {
    const target = await this.#vacate(file);
    try {
      await copyFile(source, target, constants.COPYFILE_FICLONE);
      await chmod(target, PRIVATE_MODE[role]);
      const bytes = relocate && (await readFile(target));
      if (bytes && isUtf8(bytes)) await writeFile(target, relocate(bytes.toString()));
    } catch (error) {
      throw explainWriteError(error, path.dirname(this.#base));
    }
  }

  /** Shows a file or folder without copying it. Only a sandbox keeps commands from changing it. */
  async lend(source: string, file: string): Promise<void> {
    if (this.#sandbox?.canMount) {
      await this.#vacate(file);
      this.#lent.set(file, realPath(source));
    } else await this.link(source, file);
  }

  async link(target: string, file: string): Promise<void> {
    // On Windows only a junction can be made without special rights. Elsewhere the type is ignored.
    symlinkSync(target, await this.#vacate(file), 'junction');
  }

  async #vacate(file: string): Promise<string> {
    const folder = this.makeFolder(path.dirname(file));
    await this.remove(file);
    return path.join(folder, path.basename(file));
  }
}
