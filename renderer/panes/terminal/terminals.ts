import { useQuery } from '@tanstack/react-query';
import { newId } from '../../../shared/domain/common.ts';
import type { Terminal } from '../../../shared/domain/terminal.ts';
import { api } from '../../host/connection.ts';
import { queries, queryClient } from '../../host/queries.ts';
import { openPane, type OpenOptions } from '../../layout/commands.ts';

export interface TerminalState {
  terminalId: string;
}

export function useTerminals(): Terminal[] | undefined {
  return useQuery(queries.terminals.list.queryOptions()).data;
}

export function useTerminal(terminalId: string): Terminal | undefined {
  return useTerminals()?.find(({ id }) => id === terminalId);
}

export function titleOf({ program, directory }: Terminal): string {
  return `${program} · ${directory.split(/[/\\]/).at(-1)}`;
}

export function openTerminal(terminalId: string, options?: OpenOptions): void {
  openPane({ kind: 'terminal', state: { terminalId } }, 'right', options);
}

/** Starts a shell. It has no pane yet. */
export async function startTerminal(wish: {
  projectId?: string;
  folder?: string;
  run?: string;
}): Promise<string> {
  const { id } = await api.terminals.create({ ...wish, id: newId('term') });
  await queryClient.invalidateQueries({ queryKey: queries.terminals.list.key() });
  return id;
}
