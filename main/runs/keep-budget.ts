import type { Content } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';

const MAX_COPIED_FILES = 2000;
const MAX_COPIED_BYTES = 2 ** 30;

/** Bounds what one run adds to the object store. Beyond the bound, files are hashed but not copied. */
export class KeepBudget {
  readonly #records: ProjectRecords;
  #files = MAX_COPIED_FILES;
  #bytes = MAX_COPIED_BYTES;

  constructor(records: ProjectRecords) {
    this.#records = records;
  }

  async keep(file: string): Promise<Content | undefined> {
    const { files, objects } = this.#records;
    const content = await files.identify(file);
    if (!content || !this.#spend(file, content.size)) return content;
    return objects.has(content.sha256) ? content : files.keep(file);
  }

  /** Stores another making of a project's file, from outside the project. Returns whether it did. */
  async keepCopy(file: string, copy: string, size: number): Promise<boolean> {
    if (!this.#spend(file, size)) return false;
    await this.#records.objects.addFile(copy);
    return true;
  }

  #spend(file: string, size: number): boolean {
    if (this.#files <= 0 || size > this.#bytes || !this.#records.files.mayCopy(file, size)) return false;
    this.#files -= 1;
    this.#bytes -= size;
    return true;
  }
}
