import { t } from 'i18next';
import {
  ClipboardCheck,
  CloudDownload,
  Copy,
  FileOutput,
  ExternalLink,
  FilePlus,
  FolderInput,
  FolderPlus,
  FolderTree,
  Hash,
  type LucideIcon,
  MessageSquareQuote,
  Play,
  Save,
  SaveAll,
  Search,
  Square,
  TextCursorInput,
  Trash2,
  Undo2,
  WrapText,
} from 'lucide-react';
import { reviewedKindOf } from '../../shared/domain/reviewed-kind.ts';
import type { Command } from '../commands/command.ts';
import { canOpenInJupyterLab, openInJupyterLab } from '../environments/jupyter-lab.ts';
import { queries, queryClient } from '../host/queries.ts';
import { currentScreen, useLayout } from '../layout/store.ts';
import { saveAll } from '../panes/editor/buffers.ts';
import { type EditorActions, focusedEditor } from '../panes/editor/editor-actions.ts';
import { openReview, openSearch } from '../panes/open.ts';
import { copyText } from '../ui/CopyButton.tsx';
import { folderOf } from './file-target.ts';
import { type Entry, revealInTree, startFetching, startTask } from './tasks.ts';

function focusedFile(): Entry | undefined {
  const { kind, state } = currentScreen().panes[useLayout.getState().focusedPane ?? ''] ?? {};
  const { projectId, path, view, sha256 } = state ?? {};
  const showsFile = kind === 'editor' || (view === 'file' && !sha256);
  return showsFile && typeof projectId === 'string' && typeof path === 'string'
    ? { projectId, path, kind: 'file' }
    : undefined;
}

/** The folder of the file that has the focus, or else the active project's own. */
export function folderAtHand(): Entry | undefined {
  const file = focusedFile();
  if (file) return { ...file, path: folderOf(file.path), kind: 'folder' };
  const projects = queryClient.getQueryData(queries.projects.list.queryKey()) ?? [];
  const project = projects.find(({ id }) => id === useLayout.getState().layout.activeProject) ?? projects[0];
  return project?.available ? { projectId: project.id, path: '', kind: 'folder' } : undefined;
}

/** For a command that needs something to act on. */
export function on<Subject>(
  find: () => Subject | undefined,
  run: (subject: Subject) => unknown,
): Pick<Command, 'isAvailable' | 'run'> {
  return {
    isAvailable: () => find() !== undefined,
    run() {
      const subject = find();
      return subject === undefined ? undefined : run(subject);
    },
  };
}

export function inEditor(
  name: keyof EditorActions,
  icon: LucideIcon,
  title: () => string,
  ...keys: string[]
): Command {
  return {
    id: `editor.${name}`,
    title,
    icon,
    keys,
    ...on(
      () => focusedEditor()?.[name],
      (action) => action(),
    ),
  };
}

export const FILE_COMMANDS: Command[] = [
  inEditor('save', Save, () => t('editor.saveFile'), 'Mod+S'),
  inEditor('run', Play, () => t('editor.runFile'), 'Mod+Shift+Enter'),
  inEditor('compile', FileOutput, () => t('manuscript.compileThis'), 'Mod+Enter'),
  inEditor('stop', Square, () => t('editor.stopFile')),
  inEditor('ask', MessageSquareQuote, () => t('editor.ask'), 'Mod+L'),
  inEditor('discard', Undo2, () => t('editor.discard')),
  inEditor('goToLine', Hash, () => t('editor.goToLine')),
  inEditor('toggleWrap', WrapText, () => t('editor.toggleWrap'), 'Alt+Z'),
  { id: 'editor.saveAll', title: () => t('editor.saveAll'), icon: SaveAll, run: saveAll },
  {
    id: 'file.search',
    title: () => t('search.title'),
    icon: Search,
    keys: ['Mod+Shift+F'],
    ...on(folderAtHand, ({ projectId }) => openSearch(projectId)),
  },
  {
    id: 'file.showTree',
    title: () => t('tree.show'),
    icon: FolderTree,

    ...on(focusedFile, revealInTree),
  },
  {
    id: 'file.new',
    title: () => t('tree.newFile'),
    icon: FilePlus,
    ...on(folderAtHand, (folder) => startTask('newFile', folder)),
  },
  {
    id: 'file.newFolder',
    title: () => t('tree.newFolder'),
    icon: FolderPlus,
    ...on(folderAtHand, (folder) => startTask('newFolder', folder)),
  },
  {
    id: 'file.fetchData',
    title: () => t('data.command'),
    icon: CloudDownload,
    ...on(folderAtHand, startFetching),
  },
  {
    id: 'file.review',
    title: () => t('review.command'),
    icon: ClipboardCheck,
    ...on(() => (reviewedKindOf(focusedFile()?.path ?? '') ? focusedFile() : undefined), openReview),
  },
  {
    id: 'file.rename',
    title: () => t('tree.renameFile'),
    icon: TextCursorInput,
    ...on(focusedFile, (file) => startTask('rename', file)),
  },
  {
    id: 'file.move',
    title: () => t('tree.moveFile'),
    icon: FolderInput,
    ...on(focusedFile, (file) => startTask('move', file)),
  },
  {
    id: 'file.trash',
    title: () => t('tree.trashFile'),
    icon: Trash2,
    ...on(focusedFile, (file) => startTask('trash', file)),
  },
  {
    id: 'file.openInJupyterLab',
    title: () => t('environments.lab.open'),
    icon: ExternalLink,
    ...on(() => (canOpenInJupyterLab() ? (focusedFile() ?? folderAtHand()) : undefined), openInJupyterLab),
  },
  {
    id: 'file.copyPath',
    title: () => t('tree.copyFilePath'),
    icon: Copy,
    ...on(focusedFile, ({ path }) => copyText(path)),
  },
];
