import { api } from '../../host/connection.ts';
import { currentScreen, updatePaneState } from '../../layout/store.ts';
import { openTerminal, startTerminal } from '../terminal/terminals.ts';
import type { EditorState } from './editor-pane.ts';

/**
 * Records a run of the file in a terminal, so that it outlives the window and can ask for input. Each run gets a new
 * shell, whose folder and prompt are known, in the place of the last.
 */
export async function runFile(paneId: string, { projectId, path, ranIn }: EditorState): Promise<void> {
  const { command } = await api.editor.runCommand({ projectId, path });
  const last = (await api.terminals.list()).find(({ id, busy }) => id === ranIn && !busy);
  const terminalId = await startTerminal({ projectId, run: command });
  const [place] =
    Object.entries(currentScreen().panes).find(([, { state }]) => last && state.terminalId === last.id) ?? [];
  updatePaneState(paneId, { ranIn: terminalId });
  if (place) updatePaneState(place, { terminalId });
  openTerminal(terminalId, { quietly: true, split: true });
  if (last) await api.terminals.close({ terminalId: last.id });
}
