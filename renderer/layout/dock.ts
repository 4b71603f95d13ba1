import { type ComponentContainer, ContentItem, type Stack, VirtualLayout } from 'golden-layout';
import { componentOf, layoutOf, rootOf, type Side, stackOf, withColumn } from './dock-config.ts';
import { currentScreen, type Slot, updateScreen, useLayout } from './store.ts';
import { makeAccessible, reflectSelection, tabElementId } from './tabs.ts';

function paneIdOf(container: ComponentContainer): string {
  return container.componentType as string;
}

function setSlot(paneId: string, slot: Slot): void {
  useLayout.setState(({ slots }) => ({ slots: { ...slots, [paneId]: slot } }));
}

function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

/**
 * One Screen's golden-layout. It only says where panes go: their elements stay in one layer and are never
 * re-parented, so scroll positions, selections and frames survive every move.
 */
export class Dock {
  readonly #golden: VirtualLayout;
  readonly #layer: HTMLElement;
  readonly #resizes: ResizeObserver;
  readonly #containers = new Map<string, ComponentContainer>();

  constructor(frame: HTMLElement, layer: HTMLElement) {
    this.#layer = layer;
    this.#golden = new VirtualLayout(
      frame,
      (container) => this.#bind(container),
      (container) => this.#unbind(container),
    );
    this.#golden.on('tabCreated', (tab) => {
      const paneId = paneIdOf(tab.componentItem.container);
      makeAccessible(tab, paneId);
      tab.element.prepend(this.#slotOf(paneId).tabIcon);
    });
    this.#golden.on('focus', ({ target }) => {
      const item = target as ContentItem;
      if (ContentItem.isComponentItem(item)) useLayout.setState({ focusedPane: paneIdOf(item.container) });
    });
    this.#golden.on('stateChanged', () => this.#settle());
    this.#golden.on('itemDropped', () => this.#settle());
    this.#resizes = new ResizeObserver(() => {
      this.#golden.setSize(frame.clientWidth, frame.clientHeight);
      this.#placeAll();
    });
    this.#resizes.observe(frame);
    this.#restore();
  }

  /** Adds a pane to the stack of another, or else as a new column. */
  add(paneId: string, { joining, side }: { joining?: string; side: Side }): void {
    const stack = this.#stackOf(joining);
    if (stack) stack.addItem(componentOf(paneId));
    else this.#golden.loadLayout(layoutOf(withColumn(rootOf(this.#golden.saveLayout()), paneId, side)));
    // Loading a layout drops golden-layout's focus.
    const { focusedPane } = useLayout.getState();
    if (focusedPane && this.isInFront(focusedPane)) this.focus(focusedPane);
    this.#settle();
  }

  isInFront(paneId: string): boolean {
    return this.#stackOf(paneId)?.getActiveComponentItem()?.componentType === paneId;
  }

  bringForward(paneId: string): void {
    const container = this.#containers.get(paneId);
    if (container) this.#stackOf(paneId)?.setActiveComponentItem(container.parent, false);
  }

  focus(paneId: string): void {
    this.#containers.get(paneId)?.focus();
  }

  close(paneId: string): void {
    this.#containers.get(paneId)?.close();
  }

  setTitle(paneId: string, title: string): void {
    const container = this.#containers.get(paneId);
    if (container && container.title !== title) container.setTitle(title);
  }

  /** Leaves the Screen's panes and its saved arrangement as they are. */
  dispose(): void {
    this.#resizes.disconnect();
    this.#golden.destroy();
    this.#layer.replaceChildren();
    useLayout.setState({ slots: {} });
  }

  #restore(): void {
    const { arrangement, panes } = currentScreen();
    try {
      this.#golden.loadLayout(layoutOf(rootOf(arrangement)));
    } catch (error) {
      console.warn('The saved arrangement cannot be read.', error);
      useLayout.setState({ rearranged: true });
      this.#containers.clear();
    }
    const paneIds = Object.keys(panes);
    if (paneIds.some((paneId) => !this.#containers.has(paneId))) {
      this.#golden.loadLayout(layoutOf(stackOf(paneIds)));
    }
  }

  #stackOf(paneId: string | undefined): Stack | undefined {
    return this.#containers.get(paneId ?? '')?.parent.parent as Stack | undefined;
  }

  #slotOf(paneId: string): Slot {
    const known = useLayout.getState().slots[paneId];
    if (known) return known;
    const body = Object.assign(document.createElement('div'), {
      id: paneId,
      className: 'pane',
      role: 'tabpanel',
    });
    body.setAttribute('aria-labelledby', tabElementId(paneId));
    body.addEventListener('pointerdown', () => this.focus(paneId));
    body.addEventListener('focusin', () => this.focus(paneId));
    this.#layer.append(body);
    const tabIcon = Object.assign(document.createElement('span'), { className: 'pane-icon' });
    const slot = { body, tabIcon, seen: false };
    setSlot(paneId, slot);
    return slot;
  }

  #bind(container: ComponentContainer): ComponentContainer.BindableComponent {
    const paneId = paneIdOf(container);
    const { body } = this.#slotOf(paneId);
    this.#containers.set(paneId, container);
    container.virtualRectingRequiredEvent = () => this.#place(container);
    container.virtualVisibilityChangeRequiredEvent = (_container, visible) => {
      body.toggleAttribute('data-behind', !visible);
    };
    container.virtualZIndexChangeRequiredEvent = (_container, _logical, zIndex) => {
      body.style.zIndex = zIndex;
    };
    return { component: body, virtual: true };
  }

  #unbind(container: ComponentContainer): void {
    const paneId = paneIdOf(container);
    if (this.#containers.get(paneId) === container) this.#containers.delete(paneId);
    // Loading a layout unbinds every pane and binds it again at once.
    queueMicrotask(() => {
      const { slots } = useLayout.getState();
      if (this.#containers.has(paneId) || !slots[paneId]) return;
      slots[paneId].body.remove();
      useLayout.setState({ slots: without(slots, paneId) });
      updateScreen({ panes: without(currentScreen().panes, paneId), arrangement: this.#golden.saveLayout() });
    });
  }

  #place(container: ComponentContainer): void {
    const { left, top, width, height } = container.element.getBoundingClientRect();
    const slot = useLayout.getState().slots[paneIdOf(container)];
    if (!slot || width === 0 || height === 0) return;
    const origin = this.#layer.getBoundingClientRect();
    Object.assign(slot.body.style, {
      left: `${left - origin.left}px`,
      top: `${top - origin.top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }

  #placeAll(): void {
    for (const container of this.#containers.values()) this.#place(container);
  }

  #settle(): void {
    // An arrangement saved during a drag would lack the dragged pane.
    if (!this.#golden.isInitialised || document.querySelector('.lm_dragProxy')) return;
    this.#placeAll();
    for (const [paneId, { tab }] of this.#containers) {
      reflectSelection(tab);
      const slot = this.#slotOf(paneId);
      if (tab.isActive && !slot.seen) setSlot(paneId, { ...slot, seen: true });
    }
    const arrangement = this.#golden.saveLayout();
    if (JSON.stringify(arrangement) !== JSON.stringify(currentScreen().arrangement)) {
      updateScreen({ arrangement });
    }
  }
}
