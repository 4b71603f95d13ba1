import type { ToolListing } from '../../../shared/api/editors.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { serveTools } from '../../mcp/stdio-server.ts';
import type { ProjectFlags } from '../flags.ts';
import { HostLink } from '../host-link.ts';
import { existingOrNewProject } from '../locate-project.ts';

export async function mcp(flags: ProjectFlags & { tools?: string }): Promise<void> {
  await using host = new HostLink('mcp', flags);
  const { api } = await host.reach();
  const all = await api.editors.tools();
  const tools = flags.tools === undefined ? all : await inGroups(all, flags.tools);
  await serveTools({ host, tools, findRoot: () => existingOrNewProject(flags) });
}

async function inGroups(tools: ToolListing[], typed: string): Promise<ToolListing[]> {
  const wanted: string[] = typed.toLowerCase().match(/[^\s,]+/g) ?? ['""'];
  const offered = new Set(tools.map(({ group }) => group));
  // A group that is switched off has no tools, but is no mistake. Loading every tool is slow.
  const known = offered.isSupersetOf(new Set(wanted))
    ? offered
    : offered.union((await import('../../mcp/outside-calls.ts')).toolGroups());
  const name = wanted.find((group) => !known.has(group));
  if (name) throw new Problem('toolGroupUnknown', { name, known: [...known].sort().join(', ') });
  return tools.filter(({ group }) => wanted.includes(group));
}
