import { z } from 'zod';
import { Id } from '../domain/common.ts';
import { FolderListing, Project } from '../domain/project.ts';
import { method } from './method.ts';

export const projects = {
  list: method('view', 'GET /projects', 'List the projects, last opened first').output(z.array(Project)),

  open: method('operate', 'POST /projects', 'Use a folder as a project, where it lies')
    .input(z.object({ path: z.string().min(1).describe('Absolute, or starting with ~') }))
    .output(Project),

  forget: method(
    'operate',
    'DELETE /projects/{projectId}',
    'Take a project off the list, leaving its folder',
  ).input(z.object({ projectId: Id })),

  trust: method(
    'administer',
    'PUT /projects/{projectId}/trust',
    "Decide whether a folder's own plugins may load",
  )
    .input(z.object({ projectId: Id, trusted: z.boolean() }))
    .output(Project),

  browse: method('operate', 'GET /folders', "List the folders in one of the host's folders")
    .input(z.object({ path: z.string().optional().describe('The home folder by default') }))
    .output(FolderListing),
};
