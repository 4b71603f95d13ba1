import { AGENTS } from '../../agents/index.ts';
import { Problem } from '../../shared/problems/problem.ts';

/** `--agent` names an agent, or else a mode. */
export function agentOrMode(name: string | undefined): { agent?: string; mode?: string } {
  if (name === undefined) return {};
  if (AGENTS.some(({ id }) => id === name)) return { agent: name };
  if (AGENTS.some(({ modes }) => modes.includes(name))) return { mode: name };
  const known = new Set(AGENTS.flatMap(({ id, modes }) => [id, ...modes]));
  throw new Problem('agentUnknown', { name, known: [...known].join(', ') });
}
