import { api } from '../gateway/api.ts';
import type { Services } from '../host/services.ts';
import { findFiles } from './file-names.ts';
import { listProjectFolder } from './listing.ts';
import { fileFacts, readAsFile, resolveInProject } from './project-file.ts';

function watchedRoot({ projects, watcher }: Services, projectId: string): string {
  const root = projects.rootOf(projectId);
  watcher.watch(projectId, root);
  return root;
}

export const fileHandlers = api.files.router({
  list: api.files.list.handler(({ context, input }) =>
    listProjectFolder(watchedRoot(context, input.projectId), input.path),
  ),

  find: api.files.find.handler(({ context, input }) => {
    const root = watchedRoot(context, input.projectId);
    return findFiles(root, context.watcher.revisionOf(root), input);
  }),

  facts: api.files.facts.handler(({ context, input }) =>
    fileFacts(watchedRoot(context, input.projectId), input.path),
  ),

  read: api.files.read.handler(({ context, input }) => {
    const file = resolveInProject(context.projects.rootOf(input.projectId), input.path);
    return readAsFile(file, input.path, input.maxBytes);
  }),
});
