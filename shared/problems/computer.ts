import type { ProblemDefinitions } from './definition.ts';

export const computerProblems = {
  computerOff: {
    kind: 'CONFLICT',
    text: 'Computer use is switched off. The user can switch it on under Settings → Computer use.',
  },
  computerHasNoDesktop: {
    kind: 'CONFLICT',
    text: "Benchtop's host was started with no display, as over SSH. Start it from the desktop whose programs it should use.",
  },
  computerNotPermitted: {
    kind: 'FORBIDDEN',
    text: 'The system does not let Benchtop do that ({{detail}}). Settings → Computer use says what to allow.',
  },
  computerUnreachable: {
    kind: 'BAD_GATEWAY',
    text: "The desktop's accessibility service cannot be used ({{detail}}). Settings → Computer use says what it needs.",
  },
  computerTooSlow: {
    kind: 'BAD_GATEWAY',
    text: 'The program gave no answer in {{seconds}} s. It is busy, or that part has too many items to list: use its search or filter, keys, or `computer_screenshot`. If this was an action, read the window to see whether it happened.',
  },
  computerAppBlocked: {
    kind: 'FORBIDDEN',
    text: '{{app}} is off limits: {{reason}}. Ask the user to do this step.',
  },
  computerAppDenied: {
    kind: 'FORBIDDEN',
    text: 'The user did not allow {{app}}. Go on without it.',
  },
  computerWindowClosed: {
    kind: 'NOT_FOUND',
    text: 'That window has closed. See what is open with `computer_list`.',
  },
  computerRefStale: {
    kind: 'NOT_FOUND',
    text: 'That element is gone, or never was. Read its window again with `computer_read`, and use the new references.',
  },
  computerRefused: {
    kind: 'CONFLICT',
    text: 'The program refused: {{detail}}. Read the window again, and try another of the actions that it lists.',
  },
  computerNotInFront: {
    kind: 'CONFLICT',
    text: 'The window could not be brought to the front, so nothing was sent that might reach another program. Ask the user to click it.',
  },
  computerOutsideWindow: {
    kind: 'BAD_REQUEST',
    text: 'That point is not in sight within the window. Scroll to it, or give x and y from the top left of the element.',
  },
  computerKeyBarred: {
    kind: 'FORBIDDEN',
    text: '{{keys}} belongs to the desktop, and would leave the program. Use its menus instead.',
  },
  computerStopped: {
    kind: 'CONFLICT',
    text: 'The user stopped this. Do nothing more on the desktop until they ask.',
  },
} as const satisfies ProblemDefinitions;
