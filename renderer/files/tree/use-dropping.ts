import { type ComponentProps, type DragEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { movedPath } from '../../../shared/domain/file-name.ts';
import { offerPane } from '../../layout/pane-drag.ts';
import { moveFile } from '../actions.ts';
import { addFiles, droppedOn } from '../adding.ts';
import { folderOf, nameOf, pathIn } from '../file-target.ts';
import { paneOfFile } from '../openers.ts';
import { attempt, type Entry, revealInTree } from '../tasks.ts';

const ENTRY_DRAG_TYPE = 'application/x-benchtop-entry';
const OPEN_AFTER_MS = 700;

interface Dropping {
  /** The folder that a drop would go into. */
  target: string | undefined;
  dragProps: (entry: Entry) => ComponentProps<'div'>;
  dropProps: (folder: string) => ComponentProps<'div'>;
}

/** A row that is dropped on a folder moves there, and files from the desktop are copied there. */
export function useDropping(projectId: string, onLinger: (folder: string) => void): Dropping {
  const dragged = useRef<Entry>(null);
  const [target, setTarget] = useState<string>();
  const linger = useEffectEvent(onLinger);
  useEffect(() => {
    const timer = setTimeout(() => target && linger(target), OPEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [target]);

  const entryOf = ({ dataTransfer }: DragEvent): Entry | null =>
    dataTransfer.types.includes(ENTRY_DRAG_TYPE) ? dragged.current : null;

  function accepts(event: DragEvent, folder: string): boolean {
    const entry = entryOf(event);
    if (!entry) return event.dataTransfer.types.includes('Files');
    return folder !== folderOf(entry.path) && movedPath(folder, entry.path, '') === undefined;
  }

  function drop(event: DragEvent, folder: string): void {
    const entry = entryOf(event);
    if (!entry) return addFiles(projectId, folder, droppedOn(event.dataTransfer));
    attempt(projectId, async () =>
      revealInTree({ projectId, path: await moveFile(entry, pathIn(folder, nameOf(entry.path))) }, false),
    );
  }

  return {
    target,
    dragProps: (entry) => ({
      draggable: true,
      onDragStart({ dataTransfer }) {
        dragged.current = entry;
        dataTransfer.setData(ENTRY_DRAG_TYPE, entry.path);
        if (entry.kind === 'file') offerPane(dataTransfer, paneOfFile(entry));
      },
      onDragEnd: () => setTarget(undefined),
    }),
    dropProps: (folder) => ({
      onDragOver(event) {
        event.stopPropagation();
        const isAccepted = accepts(event, folder);
        setTarget(isAccepted ? folder : undefined);
        if (!isAccepted) return;
        event.preventDefault();
        event.dataTransfer.dropEffect = entryOf(event) ? 'move' : 'copy';
      },
      onDragLeave({ currentTarget, relatedTarget }) {
        if (folder === '' && !currentTarget.contains(relatedTarget as Node | null)) setTarget(undefined);
      },
      onDrop(event) {
        event.stopPropagation();
        event.preventDefault();
        setTarget(undefined);
        if (accepts(event, folder)) drop(event, folder);
      },
    }),
  };
}
