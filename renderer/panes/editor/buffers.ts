import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import { movedPath } from '../../../shared/domain/file-name.ts';
import type { FileTarget } from '../../files/file-target.ts';
import { autosave } from '../../host/autosave.ts';
import { useConnection } from '../../host/connection.ts';
import { queries } from '../../host/queries.ts';
import { type CreateModel, TextBuffer } from './text-buffer.ts';

/** Large texts are sent less often, so that typing in one stays smooth. */
const CHARACTERS_KEPT_PER_MS = 5000;

/** Each open buffer, and how many panes show it. */
const users = new Map<TextBuffer, number>();

/** It is ahead of the host's list, for the files that are open. */
const useDirty = create<{ open: ReadonlyMap<string, boolean> }>(() => ({ open: new Map() }));

function keyOf({ projectId, path }: FileTarget): string {
  return `${projectId}/${path}`;
}

export function bufferOf(file: FileTarget): TextBuffer | undefined {
  return [...users.keys()].find((buffer) => keyOf(buffer.file) === keyOf(file));
}

/** Shares a file's buffer until `release` is called. It then stays until the host has its unsaved text. */
export function holdBuffer(
  file: FileTarget,
  createModel: CreateModel,
): { buffer: TextBuffer; release: () => void } {
  const buffer = bufferOf(file) ?? new TextBuffer(file, createModel, noteChange);
  const count = (change: number): unknown => users.set(buffer, (users.get(buffer) ?? 0) + change);
  count(1);
  return {
    buffer,
    release() {
      count(-1);
      keepSoon(undefined);
    },
  };
}

export async function keepUnsaved(): Promise<void> {
  await Promise.all([...users.keys()].map((buffer) => buffer.keep()));
}

const keepSoon = autosave<undefined>(
  async () => {
    const sizes = [...users.keys()].map(({ isKept, store }) =>
      isKept ? 0 : (store.getState().model?.getValueLength() ?? 0),
    );
    await keepUnsaved();
    closeUnused();
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, ...sizes) / CHARACTERS_KEPT_PER_MS));
  },
  (error) => error && reportError(error),
);

function closeUnused(): void {
  for (const [buffer, count] of users) {
    if (count > 0 || !buffer.isKept) continue;
    users.delete(buffer);
    buffer.dispose();
  }
  publish();
}

function noteChange(): void {
  publish();
  // After the change has settled: a buffer that is being reloaded differs from its file for a moment.
  queueMicrotask(() => keepSoon(undefined));
}

function publish(): void {
  const read = [...users.keys()].filter(({ store }) => store.getState().model);
  useDirty.setState({ open: new Map(read.map(({ file, store }) => [keyOf(file), store.getState().dirty])) });
}

/** Keeps each text, with its undo history, under its new name. */
export function moveBuffers(projectId: string, from: string, to: string): void {
  for (const buffer of users.keys()) {
    const path = buffer.file.projectId === projectId && movedPath(buffer.file.path, from, to);
    if (path) buffer.follow({ projectId, path });
  }
  publish();
}

export async function saveAll(): Promise<void> {
  await Promise.all(
    [...users.keys()].filter(({ store }) => store.getState().dirty).map((buffer) => buffer.save()),
  );
}

export function useUnsavedFiles(projectId: string): string[] | undefined {
  return useQuery(queries.editor.listUnsaved.queryOptions({ input: { projectId } })).data;
}

export function useIsUnsaved(file: FileTarget): boolean {
  const listed = useUnsavedFiles(file.projectId)?.includes(file.path) ?? false;
  return useDirty(({ open }) => open.get(keyOf(file))) ?? listed;
}

// The last keystrokes are sent as the page goes. Where they cannot be, the browser asks first.
addEventListener('beforeunload', (event) => {
  const unkept = [...users.keys()].filter(({ isKept }) => !isKept);
  if (unkept.length === 0) return;
  if (!useConnection.getState().online || unkept.some(({ store }) => store.getState().keepError)) {
    event.preventDefault();
  } else keepUnsaved().catch(reportError);
});
