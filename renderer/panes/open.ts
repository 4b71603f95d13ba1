import type { FileTarget } from '../files/file-target.ts';
import { type OpenOptions, openPane } from '../layout/commands.ts';

export type SettingsSection = 'models' | 'general';

export function openChat(sessionId: string, turnId?: string): void {
  openPane({ kind: 'chat', state: { sessionId } }, 'left', { anchor: turnId });
}

export function openFile({ projectId, path, sha256 }: FileTarget, options?: OpenOptions): void {
  openPane({ kind: 'viewer', state: { view: 'file', projectId, path, sha256 } }, 'right', options);
}

export function openSettings(section?: SettingsSection): void {
  openPane({ kind: 'viewer', state: { view: 'settings' } }, 'right', { state: section && { section } });
}
