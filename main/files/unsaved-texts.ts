import { hash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { ProjectPath } from '../../shared/domain/common.ts';
import { EditedText } from '../../shared/domain/editing.ts';
import { movedPath } from '../../shared/domain/file-name.ts';
import { readDocument, writeDocument } from '../store/document.ts';

// The file may be one of secrets.
const TEXT = { version: 1, schema: EditedText, secret: true };
const NAME = { version: 1, schema: z.object({ path: ProjectPath }) };
const NAME_SUFFIX = '.name.json';

/** What was typed in a project's files and not saved. Names are kept apart, so that listing reads no text. */
export class UnsavedTexts {
  readonly #folder: string;

  constructor(stateDir: string, projectId: string) {
    this.#folder = path.join(stateDir, 'unsaved', projectId);
  }

  paths(): string[] {
    return (existsSync(this.#folder) ? readdirSync(this.#folder) : [])
      .filter((name) => name.endsWith(NAME_SUFFIX))
      .flatMap((name) => readDocument(path.join(this.#folder, name), NAME)?.path ?? [])
      .sort();
  }

  has(projectPath: string): boolean {
    return existsSync(this.#filesOf(projectPath).name);
  }

  get(projectPath: string): EditedText | null {
    return readDocument(this.#filesOf(projectPath).text, TEXT) ?? null;
  }

  set(projectPath: string, unsaved: EditedText | null): void {
    const { text, name } = this.#filesOf(projectPath);
    if (!unsaved) return [text, name].forEach((file) => rmSync(file, { force: true }));
    if (!this.has(projectPath)) writeDocument(name, NAME, { path: projectPath });
    writeDocument(text, TEXT, unsaved);
  }

  /** Follows a file or a folder to its new name. */
  move(from: string, to: string): void {
    for (const before of this.paths()) {
      const after = movedPath(before, from, to);
      if (after === undefined || after === before) continue;
      this.set(after, this.get(before));
      this.set(before, null);
    }
  }

  #filesOf(projectPath: string): { text: string; name: string } {
    const stem = path.join(this.#folder, hash('sha256', projectPath));
    return { text: `${stem}.json`, name: stem + NAME_SUFFIX };
  }
}
