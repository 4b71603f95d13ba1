import type { Stack, Tab } from 'golden-layout';
import { t } from 'i18next';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function tabElementId(paneId: string): string {
  return `tab-${paneId}`;
}

/** golden-layout's tabs have no roles and no keyboard. */
export function makeAccessible(tab: Tab, paneId: string): void {
  const { element, closeElement, componentItem } = tab;
  element.id = tabElementId(paneId);
  element.role = 'tab';
  element.ariaKeyShortcuts = 'Delete';
  element.setAttribute('aria-controls', paneId);
  closeElement?.setAttribute('title', t('layout.closePane'));
  closeElement?.setAttribute('aria-hidden', 'true');
  element.addEventListener('auxclick', ({ button }) => {
    if (button === 1) componentItem.close();
  });
  element.addEventListener('keydown', ({ key }) => {
    const step = STEPS[key];
    if (step) moveAlong(tab, step);
    else if (key === 'Delete' || key === 'Backspace') componentItem.close();
  });
}

function moveAlong(tab: Tab, step: number): void {
  const stack = tab.componentItem.parentItem as Stack;
  const { tabs } = stack.header;
  const next = tabs.at((tabs.indexOf(tab) + step) % tabs.length) ?? tab;
  stack.setActiveComponentItem(next.componentItem, true);
  next.element.focus();
}

export function reflectSelection({ element, isActive }: Tab): void {
  element.parentElement?.setAttribute('role', 'tablist');
  element.ariaSelected = String(isActive);
  element.tabIndex = isActive ? 0 : -1;
  if (isActive) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
