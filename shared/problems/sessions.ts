import type { ProblemDefinitions } from './definition.ts';

export const sessionProblems = {
  sessionUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no session {{id}}. `benchtop session ls` lists them.',
  },
  sessionBusy: {
    kind: 'CONFLICT',
    text: 'The agent is still working on the last message. Wait for it, or stop it, then send again.',
  },
  turnUnknown: {
    kind: 'NOT_FOUND',
    text: 'The conversation no longer holds that message. Its transcript may have been edited.',
  },
  turnInterrupted: {
    kind: 'CONFLICT',
    text: 'Benchtop stopped before the agent had finished. Your message is saved; send it again to carry on.',
  },
  turnStopped: {
    kind: 'CONFLICT',
    text: 'The turn was stopped before it finished. Send another message to carry on.',
  },
  turnDeclined: {
    kind: 'CONFLICT',
    text: 'The agent stopped because its request was denied. Tell it what to do instead.',
  },
  turnTimedOut: {
    kind: 'CONFLICT',
    text: 'The agent did not finish within {{seconds}} seconds and was stopped. Allow longer with --timeout.',
  },
  waitTimedOut: {
    kind: 'CONFLICT',
    text: 'No answer within {{seconds}} seconds; the agent is still working. Follow it with `benchtop session wait {{id}}`, or stop it with `benchtop session abort {{id}}`.',
  },
  approvalGone: {
    kind: 'NOT_FOUND',
    text: 'Request {{id}} is not waiting: it has been answered, or its turn is over. `benchtop permission ls` lists those that are.',
  },
  decisionNotOffered: {
    kind: 'BAD_REQUEST',
    text: 'The agent does not offer "{{decision}}" for this request. Choose one of: {{offered}}.',
  },
  noSandbox: {
    kind: 'CONFLICT',
    text: 'Commands and edits are approved without asking, and there is no sandbox: they run with all your rights.',
  },
  commandNotRecorded: {
    kind: 'INTERNAL_SERVER_ERROR',
    text: 'A step ran but could not be recorded, so its files will have no "Made by". {{detail}}',
  },
} as const satisfies ProblemDefinitions;
