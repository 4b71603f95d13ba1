import { create } from 'zustand';

/** A very narrow window, or a phone whichever way it is held. The screen counts, since a keyboard shrinks the window. */
const phone = matchMedia(
  '(width < 540px), (pointer: coarse) and (max-device-width: 600px), (pointer: coarse) and (max-device-height: 600px)',
);
const touch = matchMedia('(pointer: coarse)');

interface Device {
  /** There is room for one pane at a time. Styles see this as `data-phone` on the root. */
  isPhone: boolean;
  /** Fingers point, and the keyboard is probably on the screen. */
  isTouch: boolean;
}

function deviceNow(): Device {
  return { isPhone: phone.matches, isTouch: touch.matches };
}

export const useDevice = create<Device>(deviceNow);

export function isPhone(): boolean {
  return useDevice.getState().isPhone;
}

/** Here a field is focused only by a tap, since the keyboard would cover half of what a person came to see. */
export function isTouch(): boolean {
  return useDevice.getState().isTouch;
}

/** Safari lays its keyboard over the page and pans, so the styles are told which part is left in view. */
function followKeyboard(viewport: VisualViewport): void {
  const measure = (): void => {
    const { style, clientHeight } = document.documentElement;
    const isPinched = viewport.scale > 1.01;
    const top = isPinched ? 0 : viewport.offsetTop;
    const bottom = isPinched ? 0 : Math.max(0, clientHeight - viewport.height - top);
    style.setProperty('--covered-top', `${Math.round(top)}px`);
    style.setProperty('--covered-bottom', `${Math.round(bottom)}px`);
    document.documentElement.toggleAttribute('data-keyboard', Math.round(top + bottom) > 0);
  };
  viewport.addEventListener('resize', measure);
  viewport.addEventListener('scroll', measure);
}

/** Keeps `useDevice` and the styles true for as long as the page lives. */
export function followDevice(): void {
  const apply = (): void => {
    document.documentElement.toggleAttribute('data-phone', phone.matches);
    useDevice.setState(deviceNow());
  };
  apply();
  phone.addEventListener('change', apply);
  touch.addEventListener('change', apply);
  if (visualViewport) followKeyboard(visualViewport);
}

/** For what scripts animate. The styles ask by themselves. */
export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
