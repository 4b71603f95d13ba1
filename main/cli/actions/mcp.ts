import type { ToolListing } from '../../../shared/api/editors.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { serveTools } from '../../mcp/stdio-server.ts';
import type { ProjectFlags } from '../flags.ts';
import { HostLink } from '../host-link.ts';
import { existingOrNewProject } from '../locate-project.ts';

/** These have no tools while they are switched off. */
const SWITCHED_GROUPS = ['data', 'browser', 'computer'];

export async function mcp(flags: ProjectFlags & { tools?: string }): Promise<void> {
  await using host = new HostLink('mcp', flags);
  const { api } = await host.reach();
  const all = await api.editors.tools();
  const tools = flags.tools === undefined ? all : inGroups(all, flags.tools);
  await serveTools({ host, tools, findRoot: () => existingOrNewProject(flags) });
}

function inGroups(tools: ToolListing[], typed: string): ToolListing[] {
  const known = new Set([...tools.map(({ group }) => group), ...SWITCHED_GROUPS]);
  const wanted: string[] = typed.toLowerCase().match(/[^\s,]+/g) ?? ['""'];
  const name = wanted.find((group) => !known.has(group));
  if (name) throw new Problem('toolGroupUnknown', { name, known: [...known].sort().join(', ') });
  return tools.filter(({ group }) => wanted.includes(group));
}
