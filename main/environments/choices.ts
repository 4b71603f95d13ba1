import path from 'node:path';
import { pathToFileURL, fileURLToPath } from 'node:url';
import { z } from 'zod';
import { type Choice, Mirrors, type SoftwareEnvironment } from '../../shared/domain/environment.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { pastedPath } from '../platform/paths.ts';
import { identityIfSound } from '../projects/project-identity.ts';
import { storedOriginalOf } from '../projects/project-registry.ts';
import type { ProjectLocation } from '../provenance/store/project-records.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';
import { identify } from './identify.ts';

// Choices are kept here and not in the folder, or a folder could choose its own programs on another machine.
const Stored = z.object({
  choices: z.array(z.object({ projectId: z.string(), path: z.string(), name: z.string() })),
  mirrors: Mirrors,
});
type Stored = z.infer<typeof Stored>;
const FORMAT: DocumentFormat<Stored> = { version: 1, schema: Stored };

function fileIn(stateDir: string): string {
  return path.join(stateDir, 'environments.json');
}

export function readChoices(stateDir: string): Stored {
  return (
    readDocument(fileIn(stateDir), FORMAT) ?? { choices: [], mirrors: { pypi: '', conda: '', python: '' } }
  );
}

function change(stateDir: string, changes: Partial<Stored>): void {
  writeDocument(fileIn(stateDir), FORMAT, { ...readChoices(stateDir), ...changes });
}

/** A comparison's copy of a project has that project's. */
export function choiceOf({ stateDir, root }: ProjectLocation): Choice | null {
  const { choices } = readChoices(stateDir);
  const id = choices.length > 0 ? identityIfSound(root)?.id : undefined;
  const original = id && storedOriginalOf(stateDir, id);
  const stored = choices.find(({ projectId }) => projectId === original);
  if (!stored) return null;
  const choice = { path: stored.path, name: stored.name };
  return { ...choice, problem: identify(choice.path) ? null : new Problem('environmentGone', choice).report };
}

export function setChoice(
  stateDir: string,
  projectId: string,
  chosen: SoftwareEnvironment | undefined,
): void {
  const others = readChoices(stateDir).choices.filter((choice) => choice.projectId !== projectId);
  const own = chosen ? [{ projectId, path: chosen.path, name: chosen.name }] : [];
  change(stateDir, { choices: [...others, ...own] });
}

export function setMirrors(stateDir: string, typed: Partial<Mirrors>): Mirrors {
  const { mirrors } = readChoices(stateDir);
  for (const name of Mirrors.keyof().options) {
    if (typed[name] !== undefined) mirrors[name] = typed[name] && checkMirror(typed[name]);
  }
  change(stateDir, { mirrors });
  return mirrors;
}

function checkMirror(typed: string): string {
  const url = URL.parse(typed);
  if (url?.username || url?.password) throw new Problem('mirrorHasPassword');
  if (url && ['http:', 'https:'].includes(url.protocol)) return url.href;
  const folder = url?.protocol === 'file:' && !url.host ? fileURLToPath(url) : pastedPath(typed);
  if (!statIfReachable(folder)?.isDirectory()) throw new Problem('mirrorInvalid', { mirror: typed });
  return folder;
}

export function mirrorUrl(mirror: string): string {
  return path.isAbsolute(mirror) ? pathToFileURL(mirror).href : mirror;
}
