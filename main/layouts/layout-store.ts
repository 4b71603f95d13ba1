import { rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { EMPTY_LAYOUT, Layout } from '../../shared/domain/layout.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';

const LAYOUT: DocumentFormat<Layout> = { version: 1, schema: Layout };
const DRAFT: DocumentFormat<{ text: string }> = { version: 1, schema: z.object({ text: z.string() }) };

function layoutFile(stateDir: string): string {
  return path.join(stateDir, 'layout.json');
}

function draftFile(stateDir: string, sessionId: string): string {
  return path.join(stateDir, 'drafts', `${sessionId}.json`);
}

export function readLayout(stateDir: string): Layout {
  return readDocument(layoutFile(stateDir), LAYOUT) ?? EMPTY_LAYOUT;
}

export function saveLayout(stateDir: string, layout: Layout): void {
  // Reading first refuses a newer or damaged file, which must not be overwritten.
  readLayout(stateDir);
  writeDocument(layoutFile(stateDir), LAYOUT, layout);
}

export function readDraft(stateDir: string, sessionId: string): string {
  return readDocument(draftFile(stateDir, sessionId), DRAFT)?.text ?? '';
}

export function saveDraft(stateDir: string, sessionId: string, text: string): void {
  const file = draftFile(stateDir, sessionId);
  if (text === '') rmSync(file, { force: true });
  else writeDocument(file, DRAFT, { text });
}
