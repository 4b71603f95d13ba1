import type { NativeBridge } from '../../shared/native.ts';

declare global {
  interface Window {
    benchtop?: NativeBridge;
  }
}

/** Present in the desktop window only. */
export const bridge = window.benchtop;
