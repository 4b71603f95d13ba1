import { listFolders } from '../files/listing.ts';
import { api } from '../gateway/api.ts';
import { pastedPath } from '../platform/paths.ts';
import { resolveFolder } from './project-folder.ts';

export const projectHandlers = api.projects.router({
  list: api.projects.list.handler(({ context }) => context.projects.list()),

  open: api.projects.open.handler(({ context, input }) => context.projects.open(pastedPath(input.path))),

  forget: api.projects.forget.handler(({ context, input }) => context.projects.forget(input.projectId)),

  trust: api.projects.trust.handler(({ context, input }) =>
    context.projects.setTrust(input.projectId, input.trusted),
  ),

  browse: api.projects.browse.handler(({ input }) =>
    listFolders(resolveFolder(pastedPath(input.path ?? '~'))),
  ),
});
