import path from 'node:path';
import type { z } from 'zod';
import { DEFAULT_SETTINGS, Settings } from '../../shared/domain/settings.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';

// Only what the user chose is stored, so that a better default reaches everyone else.
const Chosen = Settings.partial().loose();
const FORMAT: DocumentFormat<z.infer<typeof Chosen>> = { version: 1, schema: Chosen };

function settingsFile(stateDir: string): string {
  return path.join(stateDir, 'settings.json');
}

/** Reads the file each time, so an edit by hand takes effect with no restart. */
export function readSettings(stateDir: string): Settings {
  return { ...DEFAULT_SETTINGS, ...readDocument(settingsFile(stateDir), FORMAT) };
}

export function updateSettings(stateDir: string, changes: Partial<Settings>): Settings {
  const file = settingsFile(stateDir);
  writeDocument(file, FORMAT, { ...readDocument(file, FORMAT), ...changes });
  return readSettings(stateDir);
}
