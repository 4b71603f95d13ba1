/** A `ref` for a control that gets the keyboard as it appears. */
export function takeFocus(control: HTMLElement | null): void {
  control?.focus();
}
