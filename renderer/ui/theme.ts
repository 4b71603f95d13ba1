import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { Settings } from '../../shared/domain/settings.ts';

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const useChosenTheme = create<Settings['theme']>(() => 'system');

export function applyTheme(theme: Settings['theme']): void {
  document.documentElement.dataset.theme = theme;
  // For public/theme.js, on the next load.
  localStorage.setItem('benchtop.theme', theme);
  useChosenTheme.setState(theme, true);
}

function followSystem(onChange: () => void): () => void {
  systemDark.addEventListener('change', onChange);
  return () => systemDark.removeEventListener('change', onChange);
}

/** For what cannot be styled with the tokens. */
export function useIsDark(): boolean {
  const chosen = useChosenTheme();
  const dark = useSyncExternalStore(followSystem, () => systemDark.matches);
  return chosen === 'system' ? dark : chosen === 'dark';
}
