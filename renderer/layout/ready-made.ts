import { t } from 'i18next';
import { BookOpen, ChartLine, Columns3, type LucideIcon } from 'lucide-react';
import { EMPTY_KIND, type Pane } from '../../shared/domain/layout.ts';
import type { Command } from '../commands/command.ts';
import { createSession } from '../sessions/sessions.ts';
import { openScreen } from './commands.ts';

export const AWAITED = ['figure', 'paper', 'pdf'] as const;

type Part = 'chat' | (typeof AWAITED)[number];

async function paneFor(part: Part): Promise<Pane> {
  if (part !== 'chat') return { kind: EMPTY_KIND, state: { awaits: part } };
  return { kind: 'chat', state: { sessionId: (await createSession()).id } };
}

function readyMade(
  name: 'chatAndFigure' | 'threeAgents' | 'paperAndPdf',
  icon: LucideIcon,
  parts: Part[],
): Command {
  return {
    id: `screen.${name}`,
    title: () => t(`screens.${name}`),
    icon,
    async run() {
      const panes: Pane[] = [];
      // One at a time, since with no project the first chat makes the folder that they share.
      for (const part of parts) panes.push(await paneFor(part));
      openScreen(t(`screens.${name}`), panes);
    },
  };
}

/** Each opens a new Screen. */
export const READY_MADE_COMMANDS: Command[] = [
  readyMade('chatAndFigure', ChartLine, ['chat', 'figure']),
  readyMade('threeAgents', Columns3, ['chat', 'chat', 'chat']),
  readyMade('paperAndPdf', BookOpen, ['paper', 'pdf']),
];
