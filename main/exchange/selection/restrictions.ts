import path from 'node:path';
import type { StoragePolicy } from '../../../shared/domain/storage.ts';
import { isConfidential, readPolicy } from '../../provenance/store/policy.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';

export type Confidential = 'secret' | 'restricted';

/** Which names are confidential, and why. A project inside the project adds its own restrictions. */
export class Restrictions {
  readonly #root: string;
  readonly #secretsOnly: StoragePolicy;
  readonly #policies = new Map<string, StoragePolicy>();
  readonly #known = new Map<string, Confidential | undefined>();

  constructor({ root, policy }: ProjectRecords) {
    this.#root = root;
    this.#secretsOnly = { ...policy, restricted: [] };
    this.#policies.set('', policy);
  }

  addInnerProject(folder: string): void {
    this.#policies.set(`${folder}/`, readPolicy(path.join(this.#root, folder)));
    this.#known.clear();
  }

  /** `file` is relative to the project, or absolute if it lies outside. */
  of(file: string): Confidential | undefined {
    if (!this.#known.has(file)) this.#known.set(file, this.#judge(file));
    return this.#known.get(file);
  }

  #judge(file: string): Confidential | undefined {
    if (isConfidential(this.#secretsOnly, file.replaceAll('\\', '/'))) return 'secret';
    const restricts = ([folder, policy]: [string, StoragePolicy]): boolean =>
      policy.restricted.length > 0 &&
      file.startsWith(folder) &&
      isConfidential(policy, file.slice(folder.length));
    return !path.isAbsolute(file) && this.#policies.entries().some(restricts) ? 'restricted' : undefined;
  }
}
