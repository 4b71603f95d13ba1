import { create } from 'zustand';
import { type Appearance, DEFAULT_APPEARANCE, type Theme } from '../../shared/domain/appearance.ts';

/** The appearance as it shows now. */
export interface Look {
  theme: Theme;
  variant: Appearance['themeVariant'];
  accent: Appearance['accent'];
  /** A factor. */
  zoom: number;
}

const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** For what cannot be styled with the tokens. It changes after they have, so `colourOf` is right by then. */
export const useLook = create<Look>(() => lookOf(DEFAULT_APPEARANCE));

function lookOf({ theme, dayTheme, themeVariant, accent, zoom }: Appearance): Look {
  const followed = systemDark.matches ? 'dark' : dayTheme;
  return { theme: theme === 'system' ? followed : theme, variant: themeVariant, accent, zoom: zoom / 100 };
}

/** Shows an appearance, and follows the system, until the returned function is called. */
export function applyAppearance(appearance: Appearance): () => void {
  const apply = (): void => {
    const look = lookOf(appearance);
    const { zoom, ...names } = look;
    Object.assign(document.documentElement.dataset, names);
    document.documentElement.style.setProperty('--zoom', String(zoom));
    // For public/theme.js, on the next load.
    localStorage.setItem('benchtop.look', JSON.stringify(look));
    useLook.setState(look);
  };
  apply();
  systemDark.addEventListener('change', apply);
  return () => systemDark.removeEventListener('change', apply);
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
