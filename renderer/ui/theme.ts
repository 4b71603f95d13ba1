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

/** A colour token as it shows now, as `#rrggbb`, for a library that takes no CSS. */
export function colourOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(${token})`;
  const canvas = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = getComputedStyle(probe).color;
  probe.remove();
  canvas.fillRect(0, 0, 1, 1);
  const channels = Array.from(canvas.getImageData(0, 0, 1, 1).data.subarray(0, 3));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
