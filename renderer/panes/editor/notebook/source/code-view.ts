import { t } from 'i18next';
import { type IKeyboardEvent, Selection } from 'monaco-editor/editor/editor.api.js';
import type { CellType } from '../../../../../shared/domain/live-notebook.ts';
import { api } from '../../../../host/connection.ts';
import { cursorOptions, editor } from '../../monaco/monaco.ts';
import { replaceText } from '../../replace-text.ts';
import { type Caret, caretAt } from '../cursor.ts';
import type { Workspace } from '../workspace.ts';
import { offerCompletions } from './completion.ts';
import { modelOf } from './models.ts';

// These match the style sheet, so that nothing moves when the editor takes a cell over.
const FONT_SIZE = 13;
const LINE_HEIGHT = 20;
const PADDING = { top: 8, bottom: 8 };
const INDENT = 12;

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  padding: PADDING,
  lineDecorationsWidth: INDENT,
  lineNumbers: 'off',
  folding: false,
  minimap: { enabled: false },
  guides: { indentation: false },
  renderLineHighlight: 'none',
  occurrencesHighlight: 'off',
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: {
    vertical: 'hidden',
    verticalScrollbarSize: 0,
    horizontalScrollbarSize: 8,
    ignoreHorizontalScrollbarInContentHeight: true,
    alwaysConsumeMouseWheel: false,
    useShadows: false,
  },
  contextmenu: false,
  quickSuggestions: false,
  wordBasedSuggestions: 'off',
  unusualLineTerminators: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  dropIntoEditor: { enabled: false },
};

interface Setup {
  workspace: Workspace;
  id: string;
  type: CellType;
  language: string;
  zoom: number;
  onHelp: (text: string | undefined) => void;
}

/** Monaco, for as long as one cell is being edited. */
export class CodeView {
  readonly #setup: Setup;
  readonly #holder: HTMLElement;
  readonly #model: editor.ITextModel;
  readonly #view: editor.IStandaloneCodeEditor;
  readonly #unsubscribe: () => void;
  #isCatchingUp = false;

  constructor(holder: HTMLElement, setup: Setup) {
    const { workspace, id, type, language, zoom } = setup;
    this.#setup = setup;
    this.#holder = holder;
    this.#model = modelOf(workspace.notebook, id, language);
    this.#catchUp();
    this.#view = editor.create(holder, {
      ...OPTIONS,
      ...cursorOptions(),
      model: this.#model,
      ariaLabel: t('notebookEditor.source'),
      fontFamily: getComputedStyle(holder).getPropertyValue('--font-code'),
      fontSize: FONT_SIZE * zoom,
      lineHeight: LINE_HEIGHT * zoom,
      wordWrap: type === 'markdown' ? 'on' : 'off',
    });
    this.#fit();
    this.#view.onDidContentSizeChange(() => this.#fit());
    this.#view.onDidChangeCursorPosition(({ source }) => source === 'keyboard' && this.#revealCaret());
    this.#view.onDidChangeModelContent(() => this.#write());
    this.#view.onMouseUp(({ event }) => event.browserEvent.detail === 2 && this.#selectWord());
    this.#view.onKeyDown((event) => this.#onKey(event));
    this.#unsubscribe = workspace.notebook.store.subscribe(({ cells }, before) => {
      if (cells.get(id)?.source !== before.cells.get(id)?.source) this.#catchUp();
    });
  }

  takeCaret(): void {
    const { cursor } = this.#setup.workspace;
    const { anchor, head, scrollLeft = this.#view.getScrollLeft() } = cursor.caret;
    const [from, to] = [this.#model.getPositionAt(anchor), this.#model.getPositionAt(head)];
    this.#view.setSelection(Selection.fromPositions(from, to));
    // It cannot scroll along lines that it has not measured.
    this.#view.render();
    this.#view.setScrollLeft(scrollLeft);
    this.#view.revealPosition(to, editor.ScrollType.Immediate);
    // In taking over from another editor, it leaves the keyboard alone if that has gone elsewhere meanwhile.
    if (cursor.awaitsEditor || document.activeElement === document.body) {
      this.#view.focus();
      this.#revealCaret();
    }
    cursor.follow(() => this.#caret);
  }

  dispose(): void {
    this.#unsubscribe();
    this.#view.dispose();
  }

  get #caret(): Caret {
    const selection = this.#view.getSelection();
    if (!selection) return caretAt(0);
    const model = this.#model;
    return {
      anchor: model.getOffsetAt(selection.getSelectionStart()),
      head: model.getOffsetAt(selection.getPosition()),
    };
  }

  #write(): void {
    const { workspace, id } = this.#setup;
    if (!this.#isCatchingUp) workspace.notebook.edit([{ edit: 'write', id, source: this.#model.getValue() }]);
  }

  #catchUp(): void {
    const { workspace, id } = this.#setup;
    this.#isCatchingUp = true;
    replaceText(this.#model, workspace.notebook.store.getState().cells.get(id)?.source ?? '');
    this.#isCatchingUp = false;
  }

  /** The first half of a double click may have been what brought the editor, which then sees a single one. */
  #selectWord(): void {
    const selection = this.#view.getSelection();
    const word = selection?.isEmpty() && this.#model.getWordAtPosition(selection.getPosition());
    const line = selection?.startLineNumber ?? 1;
    if (word) this.#view.setSelection(new Selection(line, word.startColumn, line, word.endColumn));
  }

  #fit(): void {
    const height = this.#view.getContentHeight();
    this.#holder.style.height = `${height}px`;
    this.#view.layout({ width: this.#holder.clientWidth, height });
  }

  /** The editor is as tall as its text, so it is the list that scrolls. */
  #revealCaret(): void {
    const position = this.#view.getPosition();
    const list = this.#holder.closest('[data-cell]')?.parentElement;
    if (!position || !list) return;
    const { top, bottom } = list.getBoundingClientRect();
    const line = LINE_HEIGHT * this.#setup.zoom;
    const at =
      this.#holder.getBoundingClientRect().top +
      this.#view.getTopForPosition(position.lineNumber, position.column);
    list.scrollTop += Math.min(0, at - line - top) + Math.max(0, at + 2 * line - bottom);
  }

  #onKey(event: IKeyboardEvent): void {
    const { key, isComposing } = event.browserEvent;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !isComposing;
    if (!isPlain || this.#holder.querySelector('.suggest-widget.visible')) return;
    if (key === 'Escape') this.#setup.onHelp(undefined);
    const isLeaving = (key === 'ArrowUp' || key === 'ArrowDown') && !event.shiftKey;
    const isTaken =
      (key === 'Tab' && this.#ask(event.shiftKey)) || (isLeaving && this.#leave(key === 'ArrowUp' ? -1 : 1));
    if (!isTaken) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** From its first or last line, an arrow goes on into the next cell. */
  #leave(step: -1 | 1): boolean {
    const {
      workspace: { cursor, notebook },
      id,
    } = this.#setup;
    const topAt = (offset: number): number => {
      const { lineNumber, column } = this.#model.getPositionAt(offset);
      return this.#view.getTopForPosition(lineNumber, column);
    };
    const next = notebook.store.getState().cells.get(cursor.beside(id, step) ?? '');
    if (!next || topAt(this.#caret.head) !== topAt(step < 0 ? 0 : this.#model.getValueLength())) return false;
    if (next.type === 'markdown') cursor.select(next.id);
    else cursor.edit(next.id, caretAt(step < 0 ? next.source.length : 0));
    return true;
  }

  /** After some code, Tab completes it and Shift+Tab explains it. Anywhere else they indent. */
  #ask(forHelp: boolean): boolean {
    const {
      workspace: { notebook, running },
      type,
      onHelp,
    } = this.#setup;
    const [code, { anchor, head: offset }] = [this.#model.getValue(), this.#caret];
    const line = code.slice(0, offset).split('\n').at(-1) ?? '';
    if (type !== 'code' || anchor !== offset || line.trim() === '') return false;
    const question = { ...notebook.file, code, offset };
    running.attempt(async () => {
      await running.wake();
      if (forHelp) return onHelp((await api.notebooks.explain(question)).text);
      const answer = await api.notebooks.complete(question);
      if (this.#view.getValue() === code && this.#caret.head === offset) offerCompletions(this.#view, answer);
    });
    return true;
  }
}
