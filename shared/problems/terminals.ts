import type { ProblemDefinitions } from './definition.ts';

export const terminalProblems = {
  terminalUnknown: { kind: 'NOT_FOUND', text: 'This terminal has been closed. Open a new one.' },
  terminalEnded: {
    kind: 'CONFLICT',
    text: 'The shell in this terminal has ended. Start it again from its pane, or open a new terminal.',
  },
  tooManyTerminals: {
    kind: 'CONFLICT',
    text: 'There are already {{limit}} terminals. End some, then try again.',
  },
  shellNotStarted: {
    kind: 'CONFLICT',
    text: 'The shell {{program}} could not be started: {{detail}}. Check the SHELL variable.',
  },
  keeperUnreachable: {
    kind: 'BAD_GATEWAY',
    text: 'The process that keeps terminals running does not answer: {{detail}}. Try again, and see {{log}} if it goes on.',
  },
  keyUnknown: {
    kind: 'BAD_REQUEST',
    text: 'There is no key called "{{key}}". Give one character, ctrl-a to ctrl-z, or one of: {{known}}.',
  },
  paneHasNoText: {
    kind: 'BAD_REQUEST',
    text: 'There is no {{wanted}} pane {{id}}. `benchtop screen ls` lists the panes and their kinds.',
  },
  terminalStillBusy: {
    kind: 'CONFLICT',
    text: 'The terminal was still busy after {{seconds}} seconds, and goes on. Look at it with `benchtop term read {{id}}`.',
  },
} as const satisfies ProblemDefinitions;
