import { createPatch, OMIT_HEADERS } from 'diff';
import type { Edit } from '../../agents/descriptor.ts';
import type { FileChange } from '../../shared/domain/session-event.ts';
import { pathWithin } from '../platform/paths.ts';

const MAX_PATCH_LENGTH = 200_000;
const DIFF_TIMEOUT_MS = 200;

export function displayPath(root: string, file: string): string {
  return pathWithin(root, file) ?? file;
}

export function describeEdit(root: string, edit: Edit): FileChange {
  const diff = 'unifiedDiff' in edit ? edit.unifiedDiff : compare(edit.oldText, edit.newText);
  const firstHunk = diff.search(/^@@ /m);
  const patch = firstHunk === -1 ? '' : diff.slice(firstHunk);
  return {
    path: displayPath(root, edit.path),
    patch: shorten(patch),
    added: patch.match(/^\+/gm)?.length ?? 0,
    removed: patch.match(/^-/gm)?.length ?? 0,
  };
}

/** Finding the least difference between two long, unlike texts would stall the host. Then all is shown as replaced. */
function compare(oldText: string, newText: string): string {
  const options = { timeout: DIFF_TIMEOUT_MS, context: 3, headerOptions: OMIT_HEADERS };
  return createPatch('', oldText, newText, undefined, undefined, options) ?? replacement(oldText, newText);
}

function replacement(oldText: string, newText: string): string {
  const removed = oldText.match(/.*\n|.+/g) ?? [];
  const added = newText.match(/.*\n|.+/g) ?? [];
  const lines = [
    ...removed.map((line) => `-${line.trimEnd()}`),
    ...added.map((line) => `+${line.trimEnd()}`),
  ];
  return `@@ -1,${removed.length} +1,${added.length} @@\n${lines.join('\n')}\n`;
}

/** A line that starts with a backslash is a remark in a unified diff. */
function shorten(patch: string): string {
  if (patch.length <= MAX_PATCH_LENGTH) return patch;
  return `${patch.slice(0, MAX_PATCH_LENGTH)}\n\\ ${patch.length - MAX_PATCH_LENGTH} more characters are not shown\n`;
}
