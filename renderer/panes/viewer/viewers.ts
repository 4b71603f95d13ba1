import { type ComponentType, lazy } from 'react';
import type { FileTarget } from '../../files/file-target.ts';
import { type ViewerId, viewersOf } from '../../files/openers.ts';

interface ViewProps {
  paneId: string;
  file: FileTarget;
  /** Where a viewer may put buttons of its own. */
  toolbar: HTMLElement | null;
}

const VIEWS: Record<ViewerId, ComponentType<ViewProps>> = {
  image: lazy(() => import('./ImageViewer.tsx')),
  markdown: lazy(() => import('./MarkdownViewer.tsx')),
  text: lazy(() => import('./TextViewer.tsx')),
};

/** The viewer that was chosen, if it opens this file, and otherwise the best. */
export function viewerFor(path: string, chosen: unknown): { id: ViewerId; View: (typeof VIEWS)[ViewerId] } {
  const ids = viewersOf(path);
  const id = ids.find((candidate) => candidate === chosen) ?? ids[0] ?? 'text';
  return { id, View: VIEWS[id] };
}
