import { z } from 'zod';

export const Theme = z.enum(['light', 'warm', 'dark']);
export type Theme = z.infer<typeof Theme>;

/** `zh` is Simplified Chinese. */
export const Language = z.enum(['en', 'zh', 'ja', 'es', 'de', 'fr', 'ko']);

export const ZOOM_STEPS = [80, 90, 100, 110, 125, 150] as const;

export const Appearance = z.object({
  language: z.enum(['system', ...Language.options]),
  theme: z.enum(['system', ...Theme.options]),
  /** What `system` shows while the system is light. */
  dayTheme: Theme.exclude(['dark']),
  themeVariant: z.enum(['standard', 'soft', 'contrast']),
  accent: z.enum(['blue', 'teal', 'violet', 'plum', 'graphite']),
  /** In percent. */
  zoom: z
    .int()
    .min(Math.min(...ZOOM_STEPS))
    .max(Math.max(...ZOOM_STEPS)),
});
export type Appearance = z.infer<typeof Appearance>;

export const DEFAULT_APPEARANCE: Appearance = {
  language: 'system',
  theme: 'system',
  dayTheme: 'light',
  themeVariant: 'standard',
  accent: 'blue',
  zoom: 100,
};
