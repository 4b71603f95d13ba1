import { createContext, use } from 'react';
import { create } from 'zustand';

export const ChatContext = createContext({ sessionId: '', projectId: '' });

const useExpansions = create<Record<string, boolean>>(() => ({}));

/** Kept outside the rows, which are discarded as they scroll away. */
export function useExpanded(key: string): [expanded: boolean, toggle: () => void] {
  const id = `${use(ChatContext).sessionId} ${key}`;
  const expanded = useExpansions((all) => all[id] ?? false);
  return [expanded, () => useExpansions.setState({ [id]: !expanded })];
}

export function expand(sessionId: string, keys: string[]): void {
  useExpansions.setState(Object.fromEntries(keys.map((key) => [`${sessionId} ${key}`, true])));
}
