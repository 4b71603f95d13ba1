import type { ProblemDefinitions } from './definition.ts';

export const agentProblems = {
  agentUnknown: {
    kind: 'BAD_REQUEST',
    text: 'There is no agent or mode named "{{name}}". Choose one of: {{known}}.',
  },
  agentNotInstalled: {
    kind: 'NOT_FOUND',
    text: '{{agent}} is not installed for this system ({{detail}}). Install Benchtop again, with its optional dependencies.',
  },
  agentCrashed: {
    kind: 'BAD_GATEWAY',
    text: '{{agent}} stopped unexpectedly ({{detail}}). Your message is saved; try again to restart it.',
  },
  agentUnresponsive: {
    kind: 'BAD_GATEWAY',
    text: '{{agent}} did not get ready within {{seconds}} seconds. Try again; if this folder is trusted, check its plugins.',
  },
  agentFailed: {
    kind: 'BAD_GATEWAY',
    text: '{{agent}} reported an error: {{detail}}. Try again, or choose another model.',
  },
  agentForgot: {
    kind: 'CONFLICT',
    text: '{{agent}} no longer has this conversation, perhaps because it began on another machine. Send your message again to go on from the text of the earlier messages, or start a new chat.',
  },
  agentRepeating: {
    kind: 'CONFLICT',
    text: 'The agent did the same thing {{count}} times with the same result, so it was paused. Tell it what to try instead.',
  },
  agentsBusy: {
    kind: 'CONFLICT',
    text: 'Waiting for another project to finish: at most {{limit}} agent processes run at once. You can raise that in Settings.',
  },
} as const satisfies ProblemDefinitions;
