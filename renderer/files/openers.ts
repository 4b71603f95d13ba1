import { extensionOf } from '../../shared/domain/file-name.ts';
import type { Pane } from '../../shared/domain/layout.ts';
import type { FileTarget } from './file-target.ts';
import { isImage } from './file-types.ts';

export type ViewerId = 'image' | 'markdown' | 'text';
export type OpenerId = ViewerId | 'editor';

interface Opener {
  id: OpenerId;
  /** Of those that open a file, the highest is used. */
  rank: number;
  opens: (path: string) => boolean;
}

const holdsText = (path: string): boolean => !isImage(path) || extensionOf(path) === 'svg';

const OPENERS: Opener[] = [
  { id: 'image', rank: 10, opens: isImage },
  { id: 'markdown', rank: 10, opens: (path) => ['md', 'markdown'].includes(extensionOf(path)) },
  { id: 'editor', rank: 5, opens: holdsText },
  { id: 'text', rank: 0, opens: holdsText },
];

/** Best first. */
export function openersOf(path: string): OpenerId[] {
  return OPENERS.filter(({ opens }) => opens(path))
    .toSorted((a, b) => b.rank - a.rank)
    .map(({ id }) => id);
}

export function viewersOf(path: string): ViewerId[] {
  return openersOf(path).filter((id) => id !== 'editor');
}

/** The pane that shows a file. A recorded version cannot be edited. */
export function paneOfFile({ projectId, path, sha256 }: FileTarget, opener = openersOf(path)[0]): Pane {
  return opener === 'editor' && !sha256
    ? { kind: 'editor', state: { projectId, path } }
    : { kind: 'viewer', state: { view: 'file', projectId, path, sha256 } };
}
