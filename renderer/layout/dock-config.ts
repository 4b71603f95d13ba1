import {
  type ComponentItemConfig,
  LayoutConfig,
  type ResolvedLayoutConfig,
  type RootItemConfig,
  type StackItemConfig,
} from 'golden-layout';

export type Side = 'left' | 'right';

const OPTIONS = {
  // With this offset no tab moves to golden-layout's drop-down, which has no keyboard support. The row scrolls.
  settings: { tabControlOffset: -1e6, reorderOnTabMenuClick: false, responsiveMode: 'none' },
  header: { popout: false, maximise: false },
  dimensions: {
    headerHeight: 30,
    borderWidth: 1,
    borderGrabWidth: 8,
    defaultMinItemWidth: '200px',
    defaultMinItemHeight: '100px',
    dragProxyWidth: 360,
    dragProxyHeight: 240,
  },
} satisfies Partial<LayoutConfig>;

export function layoutOf(root: RootItemConfig | undefined): LayoutConfig {
  return { ...OPTIONS, root };
}

export function rootOf(arrangement: unknown): RootItemConfig | undefined {
  return arrangement ? LayoutConfig.fromResolved(arrangement as ResolvedLayoutConfig).root : undefined;
}

/** The component type is the pane's id, so golden-layout holds nothing else about a pane. */
export function componentOf(paneId: string): ComponentItemConfig {
  return { type: 'component', componentType: paneId, title: '' };
}

export function stackOf(paneIds: string[]): StackItemConfig {
  return { type: 'stack', content: paneIds.map(componentOf) };
}

/** Gives a pane a column of its own. */
export function withColumn(root: RootItemConfig | undefined, paneId: string, side: Side): RootItemConfig {
  if (!root) return stackOf([paneId]);
  const columns = root.type === 'row' ? root.content.length : 1;
  const share = 100 / (columns + 1);
  const content = [
    { ...root, size: `${100 - share}%` },
    { ...stackOf([paneId]), size: `${share}%` },
  ];
  return { type: 'row', content: side === 'right' ? content : content.toReversed() };
}
