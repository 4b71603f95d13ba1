import type { editor } from 'monaco-editor/editor/editor.api.js';
import type { FileTarget } from '../../files/file-target.ts';
import { addToDraft } from '../chat/add-to-draft.ts';
import { quoteOf } from './quote.ts';

/** Adds the selection, or else the cursor's line, to the draft of a chat. Nothing is sent. */
export async function askAbout(view: editor.ICodeEditor, { projectId, path }: FileTarget): Promise<void> {
  const model = view.getModel();
  const selection = view.getSelection();
  if (!model || !selection) return;
  const first = selection.startLineNumber;
  // Selecting whole lines leaves the cursor at the start of the next.
  const last = Math.max(first, selection.endLineNumber - Number(selection.endColumn === 1));
  const text = model.getValueInRange(selection) || model.getLineContent(first);
  const quote = quoteOf({ path, first, last, text, language: model.getLanguageId() });
  await addToDraft(projectId, quote);
}
