import type { LayoutConfig, ResolvedItemConfig, RowOrColumnItemConfig, StackItemConfig } from 'golden-layout';
import type { Tile } from '../../shared/domain/layout.ts';

/** The component type is the pane's id, so golden-layout holds nothing else about a pane. */
function itemOf(tile: Tile): RowOrColumnItemConfig | StackItemConfig {
  // golden-layout drops a size's fraction, and scales the sizes to fit.
  const size = `${Math.ceil(tile.size * 100)}%`;
  if (tile.type !== 'stack') return { type: tile.type, size, content: tile.children.map(itemOf) };
  const content = tile.panes.map(
    (componentType) => ({ type: 'component', componentType, title: '' }) as const,
  );
  return { type: 'stack', size, content: content.map((component) => ({ ...component, isClosable: false })) };
}

export function configOf(tile: Tile | null, headerHeight: number): LayoutConfig {
  return {
    root: tile ? itemOf(tile) : undefined,
    settings: {
      // Its own drags cannot be cancelled, nor come from the sidebar, nor leave the Screen.
      reorderEnabled: false,
      // With this offset no tab moves to its drop-down, which has no keyboard support. The row scrolls.
      tabControlOffset: -1e6,
      responsiveMode: 'none',
    },
    header: { popout: false, maximise: false, close: false },
    // With a least size, a narrow window would rewrite the shares.
    dimensions: {
      headerHeight,
      borderWidth: 1,
      borderGrabWidth: 8,
      defaultMinItemWidth: '0px',
      defaultMinItemHeight: '0px',
    },
  };
}

/** The tile, with the sizes at which golden-layout now draws it. */
export function asDrawn(tile: Tile, drawn: ResolvedItemConfig | undefined): Tile {
  const size = drawn?.size ?? tile.size;
  if (tile.type === 'stack') return { ...tile, size };
  return {
    ...tile,
    size,
    children: tile.children.map((child, index) => asDrawn(child, drawn?.content[index])),
  };
}
