import { t } from 'i18next';
import { FilePen } from 'lucide-react';
import type { Command } from '../../../commands/command.ts';
import { folderAtHand, on } from '../../../files/commands.ts';
import { newManuscript } from './create.ts';

export const MANUSCRIPT_COMMANDS: Command[] = [
  {
    id: 'manuscript.new',
    title: () => t('manuscript.new'),
    icon: FilePen,
    ...on(folderAtHand, newManuscript),
  },
];
