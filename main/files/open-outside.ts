import { statSync } from 'node:fs';
import { isDocument } from '../../shared/domain/file-name.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { hasDisplay } from '../platform/display.ts';
import { thisSystem } from '../platform/paths.ts';
import { isExecutable } from '../platform/permissions.ts';
import { resolveInProject } from './project-file.ts';

/** Hands a document to the desktop's own program for it. A link is judged by its target. */
export async function openOutside(root: string, projectPath: string): Promise<void> {
  const file = resolveInProject(root, projectPath);
  const stats = statSync(file);
  if (!stats.isFile() || isExecutable(stats) || !isDocument(file)) {
    throw new Problem('mightBeProgram', { path: projectPath });
  }
  if (!hasDisplay(thisSystem())) throw new Problem('noDesktop');
  const { default: open } = await import('open');
  await open(file);
}
