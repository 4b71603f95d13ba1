import { ContentItem, type Stack, VirtualLayout } from 'golden-layout';
import type { Tile } from '../../shared/domain/layout.ts';
import type { Box } from '../../shared/layout/geometry.ts';
import { asDrawn, configOf } from './dock-config.ts';

/** The elements of a stack that React fills. They last until the arrangement next changes. */
export interface StackFrame {
  header: HTMLElement;
  tabs: { paneId: string; element: HTMLElement }[];
}

interface Listeners {
  /** Where each pane belongs, within the frame. */
  onPlaced: (boxes: Record<string, Box>) => void;
  /** A person has dragged a divider. */
  onResized: (sized: Tile) => void;
}

function stacksUnder(item: ContentItem | undefined): Stack[] {
  if (!item) return [];
  return ContentItem.isStack(item) ? [item] : item.contentItems.flatMap(stacksUnder);
}

function frameOf({ header }: Stack): StackFrame {
  header.tabsContainerElement.role = 'tablist';
  const tabs = header.tabs.map(({ componentItem, element }) => ({
    paneId: componentItem.componentType as string,
    element,
  }));
  return { header: header.element, tabs };
}

/**
 * Has golden-layout draw one Screen's headers and dividers, and say where the panes go. It never holds a pane's
 * element, so it can be loaded afresh for each change.
 */
export class Dock {
  readonly #frame: HTMLElement;
  readonly #listeners: Listeners;
  readonly #golden: VirtualLayout;
  readonly #resizes = new ResizeObserver(() => this.#fit());
  #tile: Tile | null = null;
  #shape = '';
  #frames: StackFrame[] = [];

  constructor(frame: HTMLElement, listeners: Listeners) {
    this.#frame = frame;
    this.#listeners = listeners;
    this.#golden = new VirtualLayout(
      frame,
      () => ({ component: {}, virtual: true }),
      () => {},
    );
    this.#resizes.observe(frame);
    frame.addEventListener('pointerdown', ({ target }) => {
      if (!(target as Element).closest('.lm_splitter')) return;
      // The window hears of the release after golden-layout has.
      addEventListener('pointerup', () => this.#reportSizes(), { once: true });
    });
  }

  draw(tile: Tile | null, headerHeight: number): StackFrame[] {
    const config = configOf(tile, headerHeight);
    const shape = JSON.stringify(config);
    this.#tile = tile;
    if (shape === this.#shape) return this.#frames;
    this.#shape = shape;
    this.#golden.loadLayout(config);
    this.#frames = stacksUnder(this.#golden.rootItem).map(frameOf);
    this.#fit();
    return this.#frames;
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.#golden.destroy();
  }

  #fit(): void {
    const origin = this.#frame.getBoundingClientRect();
    this.#golden.setSize(origin.width, origin.height);
    const boxes = stacksUnder(this.#golden.rootItem).flatMap(({ childElementContainer, header }) => {
      const { left, top, width, height } = childElementContainer.getBoundingClientRect();
      const box = { left: left - origin.left, top: top - origin.top, width, height };
      return header.tabs.map(({ componentItem }) => [componentItem.componentType as string, box] as const);
    });
    this.#listeners.onPlaced(Object.fromEntries(boxes));
  }

  #reportSizes(): void {
    const sized = this.#tile && asDrawn(this.#tile, this.#golden.saveLayout().root);
    if (!sized || JSON.stringify(sized) === JSON.stringify(this.#tile)) return;
    this.#shape = '';
    this.#listeners.onResized(sized);
  }
}
