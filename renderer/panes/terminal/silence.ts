import type { IFunctionIdentifier, Terminal } from '@xterm/xterm';

/** Device attributes, status and cursor reports, modes, and the terminal's version. */
const QUESTIONS: IFunctionIdentifier[] = [
  { final: 'c' },
  { prefix: '>', final: 'c' },
  { final: 'n' },
  { prefix: '?', final: 'n' },
  { intermediates: '$', final: 'p' },
  { prefix: '?', intermediates: '$', final: 'p' },
  { prefix: '>', final: 'q' },
];
const COLOUR_COMMANDS = [4, 10, 11, 12];

/** The keeper answers a program's questions. It knows no colours, so those are left to the viewer that has the focus. */
export function leaveAnswersToKeeper({ parser }: Terminal, hasFocus: () => boolean): void {
  for (const question of QUESTIONS) parser.registerCsiHandler(question, () => true);
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => true);
  for (const command of COLOUR_COMMANDS) {
    parser.registerOscHandler(command, (data) => data.includes('?') && !hasFocus());
  }
}
