import { homedir } from 'node:os';
import path from 'node:path';
import { listFolders } from '../files/listing.ts';
import { api } from '../gateway/api.ts';
import { expandHome } from '../platform/paths.ts';
import { resolveFolder } from './project-folder.ts';

/** A path as people paste it: padded, quoted by a file manager, or starting with `~`. */
function typedFolder(typed: string): string {
  const unquoted = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  return path.resolve(homedir(), expandHome(unquoted));
}

export const projectHandlers = api.projects.router({
  list: api.projects.list.handler(({ context }) => context.projects.list()),

  open: api.projects.open.handler(({ context, input }) => context.projects.open(typedFolder(input.path))),

  forget: api.projects.forget.handler(({ context, input }) => context.projects.forget(input.projectId)),

  trust: api.projects.trust.handler(({ context, input }) =>
    context.projects.setTrust(input.projectId, input.trusted),
  ),

  browse: api.projects.browse.handler(({ input }) =>
    listFolders(resolveFolder(typedFolder(input.path ?? '~'))),
  ),
});
