import { useEffect } from 'react';

export interface FindRequest {
  text: string;
  matchCase: boolean;
  /** `here` while the text is being typed. */
  direction: 'here' | 'next' | 'previous';
}

export interface FindResult {
  /** Of the match that is shown, from 0. */
  index: number;
  count: number;
}

/** Searches a pane whose content is not all in the page. Any other pane is searched as it is drawn. */
export interface Finder {
  find(request: FindRequest): FindResult | Promise<FindResult>;
  /** The find bar has closed. */
  clear(): void;
}

/** For a pane with a find bar of its own. */
export interface OwnFind {
  open(): void;
}

const finders = new Map<string, Finder | OwnFind>();

export function finderOf(paneId: string): Finder | OwnFind | undefined {
  return finders.get(paneId);
}

export function useFinder(paneId: string, finder: Finder | OwnFind | undefined): void {
  useEffect(() => {
    if (!finder) return undefined;
    finders.set(paneId, finder);
    return () => void finders.delete(paneId);
  }, [paneId, finder]);
}
