import type { Pane } from '../../shared/domain/layout.ts';
import { browserPane } from '../browser/browser-pane.ts';
import { comparisonsPane } from '../comparisons/comparisons-pane.ts';
import { computePane } from '../compute/compute-pane.ts';
import { historyPane } from '../conversations/history-pane.ts';
import { studyPane } from '../study/study-pane.ts';
import { investigationsPane } from '../investigations/investigations-pane.ts';
import { chatPane } from './chat/chat-pane.ts';
import { editorPane } from './editor/editor-pane.ts';
import type { PaneKind } from './pane-kind.ts';
import { terminalPane } from './terminal/terminal-pane.ts';
import { unknownPane } from './UnknownPane.tsx';
import { filePane } from './viewer/file-pane.ts';
import { literaturePane } from './viewer/literature/literature-pane.ts';
import { provenancePanes } from './viewer/provenance-panes.ts';
import { searchPane } from './viewer/search/search-pane.ts';
import { settingsPane } from './viewer/settings/settings-pane.ts';

const PANE_KINDS: PaneKind[] = [
  chatPane,
  terminalPane,
  editorPane,
  filePane,
  searchPane,
  literaturePane,
  browserPane,
  historyPane,
  comparisonsPane,
  investigationsPane,
  studyPane,
  computePane,
  settingsPane,
  ...provenancePanes,
];

export function paneKindOf(pane: Pane): PaneKind {
  return PANE_KINDS.find((kind) => kind.accepts(pane)) ?? unknownPane;
}
