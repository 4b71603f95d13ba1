import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { findProjectRoot, prepareProject } from '../projects/project-folder.ts';
import type { ProjectFlags } from './flags.ts';

/** The nearest project at or above `--directory`, or the current folder. */
export function existingProject({ directory = '.' }: ProjectFlags): string {
  const folder = path.resolve(directory);
  const root = findProjectRoot(folder);
  if (!root) throw new Problem('noProjectHere', { path: folder });
  return root;
}

/** The same, but where there is none that folder becomes one. */
export function existingOrNewProject({ directory = '.' }: ProjectFlags): string {
  const folder = path.resolve(directory);
  return prepareProject(findProjectRoot(folder) ?? folder);
}
