import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { Search, type SearchSummary } from '../../shared/domain/work.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { explainWriteError, ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { recordsPath } from '../projects/project-folder.ts';
import type { Reply } from '../sources/replies.ts';
import { readDocument, writeDocument } from '../store/document.ts';

const FORMAT = { version: 1, schema: Search };
const MAX_LISTED = 30;

/** What each search asked, and what each source answered, byte for byte. */
export class Snapshots {
  readonly #folder: string;

  /** A search outside any project is kept in the state folder. */
  constructor(root: string | undefined, stateDir: string) {
    this.#folder = root ? recordsPath(root, 'searches') : path.join(stateDir, 'searches');
  }

  async keep(search: Search, replies: Reply[]): Promise<void> {
    await this.keepReplies(replies);
    writeDocument(this.#file(search), FORMAT, search);
  }

  async keepReplies(replies: Reply[]): Promise<void> {
    try {
      await mkdir(path.join(this.#folder, 'replies'), { recursive: true });
      const unkept = replies.filter(({ sha256 }) => !existsSync(this.#replyFile(sha256)));
      await Promise.all(unkept.map(({ sha256, body }) => replaceFile(this.#replyFile(sha256), body)));
    } catch (error) {
      throw explainWriteError(error, this.#folder);
    }
  }

  read(id: string): Search {
    const search =
      readDocument(this.#file({ id, kind: 'search' }), FORMAT) ??
      readDocument(this.#file({ id, kind: 'lookup' }), FORMAT);
    if (!search) throw new Problem('searchUnknown', { id });
    return search;
  }

  reply(sha256: string): Buffer {
    const file = this.#replyFile(sha256);
    const body = ifReachable(() => readFileSync(file));
    if (!body) throw new Problem('searchUnknown', { id: sha256.slice(0, 12) });
    if (hash('sha256', body) !== sha256) {
      throw new Problem('storedDataDamaged', { path: file, detail: 'it does not match its hash' });
    }
    return body;
  }

  /** The newest first, without lookups, and without the earlier pages of one that went on. */
  latest(): SearchSummary[] {
    const searches = (ifReachable(() => readdirSync(this.#folder)) ?? [])
      .filter((name) => /^search_\w+\.json$/.test(name))
      .map((name) => ({ name, timeMs: statIfReachable(path.join(this.#folder, name))?.mtimeMs ?? 0 }))
      .sort((a, b) => b.timeMs - a.timeMs)
      .slice(0, MAX_LISTED)
      .map(({ name }) => this.read(path.parse(name).name));
    return searches
      .filter(({ id }) => !searches.some(({ after }) => after === id))
      .map(({ works, sources: _sources, ...search }) => ({ ...search, count: works.length }));
  }

  #file({ id, kind }: Pick<Search, 'id' | 'kind'>): string {
    return path.join(this.#folder, kind === 'lookup' ? 'lookups' : '', `${id}.json`);
  }

  #replyFile(sha256: string): string {
    return path.join(this.#folder, 'replies', sha256);
  }
}
