import type { Replay } from '../../shared/domain/replay.ts';
import type { FileTarget } from '../files/file-target.ts';
import { type OpenerId, openersOf, paneOfFile, warmUp } from '../files/openers.ts';
import { type OpenOptions, openPane } from '../layout/commands.ts';
import type { LiteratureState } from './viewer/literature/literature-pane.ts';
import type { SettingsSection } from './viewer/settings/SettingsPane.tsx';

export function openChat(sessionId: string, turnId?: string): void {
  openPane({ kind: 'chat', state: { sessionId } }, 'left', { anchor: turnId });
}

/** An `anchor` is a line, so with one a document or a drawing opens as its text. */
export function openFile(file: FileTarget, options?: OpenOptions): void {
  const withLines = openersOf(file.path).find((id) => id === 'editor' || id === 'manuscript');
  openFileWith(options?.anchor === undefined ? undefined : withLines, file, options);
}

/** Without an opener, the best one. */
export function openFileWith(opener: OpenerId | undefined, file: FileTarget, options?: OpenOptions): void {
  warmUp(file, opener);
  const pane = paneOfFile(file, opener);
  const state = { [pane.kind === 'viewer' ? 'viewer' : 'editor']: opener, ...options?.state };
  openPane(pane, 'right', { ...options, state });
}

export function openSearch(projectId: string): void {
  openPane({ kind: 'viewer', state: { view: 'search', projectId } }, 'left', { split: true });
}

export function openSettings(section?: SettingsSection): void {
  openPane({ kind: 'viewer', state: { view: 'settings' } }, 'right', { state: section && { section } });
}

function openView(view: string, identity: Record<string, unknown>, state?: Record<string, unknown>): void {
  openPane({ kind: 'viewer', state: { view, ...identity } }, 'right', { state });
}

export function openLineage({ projectId, path }: FileTarget): void {
  openView('lineage', { projectId, path });
}

export function openReview({ projectId, path }: FileTarget): void {
  openView('review', { projectId, path });
}

/** With a version, it compares that one with the present file. */
export function openHistory({ projectId, path, sha256 }: FileTarget): void {
  openView('history', { projectId, path }, { chosen: sha256, against: sha256 && 'present' });
}

export function openConversations(): void {
  openView('conversations', {});
}

export function openRuns(projectId: string, runId?: string): void {
  openView('runs', { projectId }, { runId });
}

export function openLiterature(projectId: string, tab?: LiteratureState['tab']): void {
  openView('literature', { projectId }, tab && { tab });
}

export function openStudy(projectId: string): void {
  openView('study', { projectId });
}

export function openRecords(projectId: string): void {
  openView('records', { projectId });
}

/** A project has one pane for its rebuilds, and each file one for its reproductions. They show the latest. */
export function openReplay(projectId: string, { kind, paths }: Pick<Replay, 'kind' | 'paths'>): void {
  openView(kind, { projectId, path: kind === 'reproduce' ? paths[0] : undefined });
}
