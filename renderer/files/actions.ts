import { transferPath } from '../../shared/api/files.ts';
import { movedPath } from '../../shared/domain/file-name.ts';
import type { Project } from '../../shared/domain/project.ts';
import { download } from '../exchange/transfer.ts';
import { api } from '../host/connection.ts';
import { updatePaneState, useLayout } from '../layout/store.ts';
import { keepUnsaved, moveBuffers } from '../panes/editor/buffers.ts';
import { type FileTarget, nameOf } from './file-target.ts';

/** Renames or moves, and returns the new path. Panes that show the file follow it, on every Screen. */
export async function moveFile({ projectId, path: from }: FileTarget, wanted: string): Promise<string> {
  await keepUnsaved();
  const { path: to } = await api.files.move({ projectId, path: from, to: wanted });
  moveBuffers(projectId, from, to);
  const { screens } = useLayout.getState().layout;
  for (const [paneId, { kind, state }] of screens.flatMap(({ panes }) => Object.entries(panes))) {
    // A history, a lineage and a recorded version belong to the old name.
    const showsFile = kind === 'editor' || (state.view === 'file' && !state.sha256);
    if (!showsFile || state.projectId !== projectId || typeof state.path !== 'string') continue;
    const path = movedPath(state.path, from, to);
    if (path) updatePaneState(paneId, { path });
  }
  return to;
}

export function downloadFile({ projectId, path }: FileTarget): Promise<void> {
  return download(transferPath(projectId, path), nameOf(path));
}

/** As the host's own system spells it. */
export function fullPath({ path: root }: Project, path: string): string {
  return [root, ...path.split('/')].join(root.startsWith('/') ? '/' : '\\');
}
