import type { Place, Review, ReviewedFigure, ShownPassage } from '../../../../shared/domain/review.ts';

export interface Numbered extends ShownPassage {
  index: number;
}

export type Block =
  | { kind: 'passage'; passage: Numbered }
  | { kind: 'table'; rows: Numbered[][] }
  | { kind: 'figure'; figure: ReviewedFigure };

/** Gathers cells into tables, and puts each figure in its place. */
export function blocksOf({ passages, figures }: Review): Block[] {
  const figuresBefore = Map.groupBy(figures, ({ passage }) => passage);
  const blocks: Block[] = [];
  const addFigures = (index: number): void => {
    for (const figure of figuresBefore.get(index) ?? []) blocks.push({ kind: 'figure', figure });
  };
  for (const [index, each] of passages.entries()) {
    addFigures(index);
    const [passage, last, before] = [{ ...each, index }, blocks.at(-1), passages[index - 1]?.grid];
    if (!each.grid) blocks.push({ kind: 'passage', passage });
    else if (last?.kind !== 'table' || before?.table !== each.grid.table) {
      blocks.push({ kind: 'table', rows: [[passage]] });
    } else if (before.row === each.grid.row) last.rows.at(-1)?.push(passage);
    else last.rows.push([passage]);
  }
  addFigures(passages.length);
  return blocks;
}

/** The index of the passage that holds a place, or -1. */
export function passageOf({ passages }: Review, { path, cell, page, line }: Place): number {
  return passages.findLastIndex(
    ({ place }) => place.path === path && place.cell === cell && place.page === page && place.line <= line,
  );
}
