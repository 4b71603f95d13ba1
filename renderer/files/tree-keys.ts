export interface TreeNode {
  key: string;
  depth: number;
  /** Undefined for a row that cannot open. */
  open?: boolean;
}

const PAGE = 15;

/** The row that a key leads to from the one at `index`, or `toggle` if it opens or closes that one. */
export function stepOf(key: string, rows: TreeNode[], index: number): number | 'toggle' | undefined {
  const row = rows[index];
  const within = (wanted: number): number => Math.max(0, Math.min(rows.length - 1, wanted));
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: PAGE,
    PageUp: -PAGE,
    Home: -Infinity,
    End: Infinity,
  };
  if (steps[key]) return within(index + steps[key]);
  if (!row) return undefined;
  if (key === 'ArrowRight') {
    if (row.open === false) return 'toggle';
    return rows[index + 1]?.depth === row.depth + 1 ? index + 1 : index;
  }
  if (key !== 'ArrowLeft') return undefined;
  if (row.open) return 'toggle';
  const parent = rows.findLastIndex(({ depth }, position) => position < index && depth < row.depth);
  return parent < 0 ? index : parent;
}

/** Each row's place among its siblings, which a screen reader cannot count while most are not in the page. */
export function siblingsOf(rows: TreeNode[]): { position: number; siblings: { count: number } }[] {
  const levels: { count: number }[] = [];
  return rows.map(({ depth }) => {
    levels.length = depth + 1;
    const siblings = (levels[depth] ??= { count: 0 });
    return { position: (siblings.count += 1), siblings };
  });
}
