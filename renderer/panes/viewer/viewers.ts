import { type ComponentType, lazy } from 'react';
import type { FileTarget } from '../../files/file-target.ts';
import { isImage } from '../../files/file-types.ts';

interface Viewer {
  /** Of those that open a file, the highest is used. */
  rank: number;
  opens: (path: string) => boolean;
  View: ComponentType<{ file: FileTarget }>;
}

const TEXT: Viewer = { rank: 0, opens: () => true, View: lazy(() => import('./TextViewer.tsx')) };

const VIEWERS: Viewer[] = [
  { rank: 10, opens: isImage, View: lazy(() => import('./ImageViewer.tsx')) },
  {
    rank: 10,
    opens: (path) => /\.(md|markdown)$/i.test(path),
    View: lazy(() => import('./MarkdownViewer.tsx')),
  },
];

export function viewerFor(path: string): Viewer {
  return VIEWERS.filter(({ opens }) => opens(path)).toSorted((a, b) => b.rank - a.rank)[0] ?? TEXT;
}
