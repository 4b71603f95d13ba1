import { QueryObserver, type QueryObserverResult } from '@tanstack/react-query';
import type { editor } from 'monaco-editor/editor/editor.api.js';
import { createStore } from 'zustand';
import {
  type FileOnDisk,
  MAX_EDITED_BYTES,
  type TextFile,
  textTooLarge,
} from '../../../shared/domain/editing.ts';
import type { FileFacts } from '../../../shared/domain/project.ts';
import { reportOf } from '../../../shared/problems/problem.ts';
import type { FileTarget } from '../../files/file-target.ts';
import { api } from '../../host/connection.ts';
import { queries, queryClient } from '../../host/queries.ts';
import { replaceText } from './replace-text.ts';

export type CreateModel = (text: string, path: string) => editor.ITextModel;

export interface BufferState {
  /** Undefined until it has been read. */
  disk?: FileOnDisk;
  /** Undefined until there is text to show. */
  model?: editor.ITextModel;
  dirty: boolean;
  /** The file has changed under unsaved text. */
  conflict: boolean;
  readError?: unknown;
  saveError?: unknown;
  keepError?: unknown;
}

/** One file's text, shared by every pane that shows it. Reads and saves take turns, so neither sees the other half done. */
export class TextBuffer {
  readonly store = createStore<BufferState>(() => ({ dirty: false, conflict: false }));
  #file: FileTarget;
  readonly #createModel: CreateModel;
  readonly #onChange: () => void;
  /** The file when it last held text. */
  #saved: (Pick<TextFile, 'text'> & Partial<TextFile>) | undefined;
  /** The version from which the unsaved text began. */
  #base: string | null = null;
  #isKept = true;
  #stamp: string | undefined;
  #isRefreshDue = false;
  #turn: Promise<unknown> = Promise.resolve();
  #unwatch: (() => void) | undefined;

  constructor(file: FileTarget, createModel: CreateModel, onChange: () => void) {
    this.#file = file;
    this.#createModel = createModel;
    this.#onChange = onChange;
    this.follow(file);
  }

  get file(): FileTarget {
    return this.#file;
  }

  /** Whether the host has the unsaved text, or knows that there is none. */
  get isKept(): boolean {
    return this.#isKept;
  }

  get text(): string {
    return this.store.getState().model?.getValue(undefined, true) ?? '';
  }

  /** Watches the file, under a new name if it has moved. */
  follow(file: FileTarget): void {
    this.#unwatch?.();
    this.#file = file;
    this.#stamp = undefined;
    const facts = new QueryObserver(queryClient, queries.files.facts.queryOptions({ input: file }));
    const notice = ({ data, error, isFetching, isPending }: QueryObserverResult<FileFacts>): void => {
      const stamp = error ? reportOf(error).code : data?.stamp;
      if (isFetching || isPending || stamp === this.#stamp) return;
      this.#stamp = stamp;
      this.refresh();
    };
    this.#unwatch = facts.subscribe(notice);
    notice(facts.getCurrentResult());
  }

  dispose(): void {
    this.#unwatch?.();
    void this.#inTurn(async () => this.store.getState().model?.dispose());
  }

  refresh(): void {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    void this.#inTurn(async () => {
      this.#isRefreshDue = false;
      await this.#read();
    });
  }

  /** Resolves to whether the file now holds the text. With `over`, it replaces that version from outside. */
  save(over?: string): Promise<boolean> {
    return this.#inTurn(async () => {
      const { disk, dirty, model } = this.store.getState();
      const isMissing = disk?.state === 'missing';
      if (!model || (!dirty && !isMissing)) return model !== undefined;
      try {
        const text = this.#textToSend();
        const base = isMissing ? null : (over ?? this.#base);
        const { sha256 } = await api.editor.save({ ...this.#file, text, base, form: this.#saved?.form });
        this.#saved = { ...this.#saved, text, sha256 };
        this.#base = sha256;
        this.store.setState({ saveError: undefined });
        this.#weigh();
        await this.#read();
        return true;
      } catch (error) {
        await this.#read();
        if (!this.store.getState().conflict) this.store.setState({ saveError: error });
        return false;
      }
    });
  }

  /** Goes back to the file as it is. Undo brings the text back. */
  discard(): void {
    const { model } = this.store.getState();
    this.#saved ??= { text: this.text };
    if (model) replaceText(model, this.#saved.text);
    this.store.setState({ saveError: undefined });
    this.#weigh();
  }

  /** Gives the host the unsaved text. It throws only when the connection is lost, to be called again. */
  async keep(): Promise<void> {
    if (this.#isKept) return;
    this.#isKept = true;
    try {
      const unsaved = this.store.getState().dirty ? { text: this.#textToSend(), base: this.#base } : null;
      await api.editor.keep({ ...this.#file, unsaved });
      this.store.setState({ keepError: undefined });
    } catch (error) {
      this.#isKept = false;
      if (reportOf(error).code === 'connectionLost') throw error;
      this.store.setState({ keepError: error });
    }
  }

  #textToSend(): string {
    const { text } = this;
    if (new Blob([text]).size > MAX_EDITED_BYTES) throw textTooLarge(this.#file.path);
    return text;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(reportError);
    return result;
  }

  async #read(): Promise<void> {
    try {
      const isNew = !this.store.getState().model;
      const [disk, unsaved] = await Promise.all([
        api.editor.read(this.#file),
        isNew ? api.editor.unsaved(this.#file) : null,
      ]);
      const { model, dirty } = this.store.getState();
      this.store.setState({ disk, readError: undefined });
      if (disk.state === 'text') this.#saved = disk;
      if (model && !dirty && disk.state === 'text') replaceText(model, disk.text);
      if (!model) this.#open(unsaved?.text, unsaved?.base);
      if (unsaved) this.#isKept = false;
      this.#weigh();
    } catch (error) {
      this.#stamp = undefined;
      // The window's banner says so, and the next connection reads again.
      if (reportOf(error).code !== 'connectionLost') this.store.setState({ readError: error });
    }
  }

  #open(unsaved: string | undefined, base: string | null = null): void {
    const text = this.#saved?.text ?? unsaved;
    if (text === undefined) return;
    const model = this.#createModel(text, this.#file.path);
    // As an edit, so that undo leads back to the file.
    if (unsaved !== undefined) replaceText(model, unsaved);
    this.#base = base;
    model.onDidChangeContent(() => this.#weigh());
    this.store.setState({ model });
  }

  /** Works out how the text stands to the file. */
  #weigh(): void {
    const { model, disk, dirty: wasDirty } = this.store.getState();
    if (!model) return;
    const saved = this.#saved;
    const dirty = model.getValueLength(undefined, true) !== saved?.text.length || this.text !== saved.text;
    if (!dirty) this.#base = saved?.sha256 ?? null;
    this.store.setState({ dirty, conflict: dirty && disk?.state === 'text' && saved?.sha256 !== this.#base });
    if (dirty || wasDirty) this.#isKept = false;
    this.#onChange();
  }
}
