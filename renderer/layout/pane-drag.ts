import type { Pane } from '../../shared/domain/layout.ts';

export const PANE_DRAG_TYPE = 'application/x-benchtop-pane';

/** Call it as a drag starts. Dropping on the dock then opens this pane there. */
export function offerPane(transfer: DataTransfer, pane: Pane): void {
  transfer.setData(PANE_DRAG_TYPE, JSON.stringify(pane));
}
