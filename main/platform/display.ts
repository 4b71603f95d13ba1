import type { System } from './paths.ts';

/** Whether a window would appear in front of the person who typed the command. */
export function hasDisplay({ platform, environment }: System): boolean {
  if (platform === 'darwin' || platform === 'win32') return !environment.SSH_CONNECTION;
  return Boolean(environment.DISPLAY || environment.WAYLAND_DISPLAY);
}
