import type { ReactNode } from 'react';
import styles from './Announcer.module.css';

/** Enough that a burst is still there when a screen reader gets to it. */
const LINES_KEPT = 8;

let lines: ShadowRoot | undefined;

/** Has a screen reader say this once it has finished speaking. The focus stays where it is. */
export function announce(text: string): void {
  lines?.append(Object.assign(document.createElement('p'), { textContent: text }));
  if (lines && lines.childElementCount > LINES_KEPT) lines.firstChild?.remove();
}

/** Its lines repeat what the page shows, so they are kept from scripts that search the page's text. */
function attach(region: HTMLElement | null): void {
  lines = region?.attachShadow({ mode: 'closed' });
}

export function Announcer(): ReactNode {
  return <div ref={attach} className={styles.announcer} aria-live="polite" aria-relevant="additions" />;
}
