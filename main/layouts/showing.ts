import { newId } from '../../shared/domain/common.ts';
import type { Layout, Pane } from '../../shared/domain/layout.ts';
import { addPane, findPane, revealPane } from '../../shared/layout/panes.ts';
import { placeFor } from '../../shared/layout/placement.ts';
import { activeScreenOf } from '../../shared/layout/screens.ts';
import { projectPathOf } from '../files/places.ts';
import { readableFile } from '../files/project-file.ts';
import type { Services } from '../host/services.ts';
import { readLayout, saveLayout } from './layout-store.ts';

export function changeLayout({ changes }: Services, desk: string, change: (layout: Layout) => Layout): void {
  saveLayout(desk, change(readLayout(desk)));
  changes.announce('layout');
}

export function showFile(
  services: Services,
  desk: string,
  { projectId, path: wanted }: { projectId: string; path: string },
): string {
  const root = services.projects.rootOf(projectId);
  const path = projectPathOf(root, readableFile(root, wanted));
  return showPane(services, desk, { kind: 'viewer', state: { view: 'file', projectId, path } });
}

/** Opens a pane on the Screen in front, or brings forward the one that is there. */
export function showPane(services: Services, desk: string, pane: Pane): string {
  const open = findPane(activeScreenOf(readLayout(desk)), pane);
  const paneId = open ?? newId('pane');
  changeLayout(services, desk, (layout) => {
    const screen = activeScreenOf(layout);
    const place = { ...placeFor(screen, { kind: pane.kind, side: 'right' }), screenId: screen.id };
    return revealPane(open ? layout : addPane(layout, paneId, pane, place), paneId);
  });
  return paneId;
}
