import { createHash, randomUUID } from 'node:crypto';
import {
  constants,
  createReadStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { chmod, copyFile, open, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { syncFolder } from '../../platform/durability.ts';
import { explainWriteError } from '../../platform/file-errors.ts';
import { recordsPath } from '../../projects/project-folder.ts';

const CHUNK_BYTES = 1024 * 1024;

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  // For a small file, a stream costs many times more than the reading.
  if (statSync(file).size <= CHUNK_BYTES) return hash.update(readFileSync(file)).digest('hex');
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES })) hash.update(chunk);
  return hash.digest('hex');
}

/** File versions and logs, each named by the SHA-256 of its bytes. An object is whole and on disk, or absent. */
export class ObjectStore {
  readonly #folder: string;

  constructor(root: string) {
    this.#folder = recordsPath(root, 'objects');
  }

  pathOf(sha256: string): string {
    return path.join(this.#folder, sha256.slice(0, 2), sha256.slice(2));
  }

  has(sha256: string): boolean {
    return existsSync(this.pathOf(sha256));
  }

  /** Returns the hash of what was copied, which is right even if the file was changing. */
  addFile(file: string): Promise<string> {
    return this.#add(async (draft) => {
      await copyFile(file, draft, constants.COPYFILE_FICLONE);
      await chmod(draft, (statSync(draft).mode & 0o666) | 0o600);
    });
  }

  addBytes(bytes: Uint8Array | string): Promise<string> {
    return this.#add((draft) => writeFile(draft, bytes));
  }

  *list(): Generator<{ sha256: string; size: number }> {
    if (!existsSync(this.#folder)) return;
    for (const prefix of readdirSync(this.#folder).filter((name) => /^[0-9a-f]{2}$/.test(name))) {
      for (const rest of readdirSync(path.join(this.#folder, prefix))) {
        const stats = statSync(this.pathOf(prefix + rest), { throwIfNoEntry: false });
        if (stats && /^[0-9a-f]{62}$/.test(rest)) {
          yield { sha256: prefix + rest, size: stats.size };
        }
      }
    }
  }

  remove(sha256: string): void {
    rmSync(this.pathOf(sha256), { force: true });
  }

  /** Removes the half-made copies that a crash left. */
  removeDrafts(olderThanMs: number): void {
    if (!existsSync(this.#folder)) return;
    for (const name of readdirSync(this.#folder).filter((entry) => entry.endsWith('.draft'))) {
      const draft = path.join(this.#folder, name);
      const stats = statSync(draft, { throwIfNoEntry: false });
      if (stats && stats.ctimeMs < olderThanMs) rmSync(draft, { force: true });
    }
  }

  async #add(write: (draft: string) => Promise<void>): Promise<string> {
    const draft = path.join(this.#folder, `${randomUUID()}.draft`);
    try {
      mkdirSync(this.#folder, { recursive: true });
      await write(draft);
      const sha256 = await hashFile(draft);
      if (this.has(sha256)) return sha256;
      {
        await using handle = await open(draft, 'r+');
        await handle.sync();
      }
      const target = this.pathOf(sha256);
      if (mkdirSync(path.dirname(target), { recursive: true })) syncFolder(this.#folder);
      renameSync(draft, target);
      syncFolder(path.dirname(target));
      return sha256;
    } catch (error) {
      throw explainWriteError(error, this.#folder);
    } finally {
      if (existsSync(draft)) rmSync(draft);
    }
  }
}
