// Safari ends the composition before it reports the key, and marks the key only with this code.
const IME_KEY_CODE = 229;

/** Keeps the Enter or Escape that belongs to an input method from every handler and form in the page. */
export function guardComposition(): void {
  addEventListener(
    'keydown',
    (event) => {
      const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
      if (!composing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.stopImmediatePropagation();
      if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
    },
    { capture: true },
  );
}
