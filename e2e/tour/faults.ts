// These run in the page.

export const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export async function violations(runOnly: string[]): Promise<string[]> {
  // A frame holds the user's own page, and lets no script of ours in.
  const found = await window.axe.run({ runOnly, resultTypes: ['violations'], iframes: false });
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
  );
}

/** Controls and words that pass the side of the window, and whole pages that scroll sideways. */
export function overflows(): string[] {
  const isScrolled = (element: Element | null): boolean =>
    element !== null &&
    (/auto|scroll/.test(getComputedStyle(element).overflowX) && element.scrollWidth > element.clientWidth
      ? true
      : isScrolled(element.parentElement));
  const cutOff = [...document.querySelectorAll('button, input, select, h1, h2, h3, p, label')].filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true }) &&
      element.getBoundingClientRect().right > innerWidth + 1 &&
      // A lineage is dragged about, as a map is.
      !element.closest('[style*=transform], [style*=translate]') &&
      !isScrolled(element),
  );
  const pages = document.querySelectorAll(
    'html, .pane, [class*=_page_], [class*=_centered_], [class*=_settings_], [class*=_dialogBody_], button',
  );
  const tooWide = [...pages].filter(
    (element) => element.checkVisibility() && element.scrollWidth > element.clientWidth + 1,
  );
  return [...cutOff, ...tooWide].map(({ outerHTML }) => `too wide: ${outerHTML.slice(0, 200)}`);
}
