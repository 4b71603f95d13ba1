import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { AgentDescriptor, ProgramContext } from '../../agents/descriptor.ts';
import { AGENTS } from '../../agents/index.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { findFreePort } from '../gateway/listener.ts';
import type { Environment } from '../platform/environment.ts';
import { resourcePath } from '../platform/resources.ts';

export function agentNamed(id: string): AgentDescriptor {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (!agent) {
    throw new Problem('agentUnknown', { name: id, known: AGENTS.map((known) => known.id).join(', ') });
  }
  return agent;
}

export function agentHome(stateDir: string, agent: AgentDescriptor): string {
  return path.join(stateDir, 'agents', agent.id);
}

/** The files in a project from which any agent would run code. */
export function findAgentConfiguration(root: string): string[] {
  return [...new Set(AGENTS.flatMap((agent) => agent.findConfiguration(root)))];
}

export async function programContext(
  stateDir: string,
  agent: AgentDescriptor,
  environment: Environment,
): Promise<ProgramContext> {
  const home = agentHome(stateDir, agent);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return { home, environment, port: await findFreePort(), resourcePath };
}
