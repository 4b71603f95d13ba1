import type { ProblemDefinitions } from './definition.ts';

export const comparisonProblems = {
  comparisonUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no comparison {{id}}. It may have been discarded; `benchtop compare ls` lists the others.',
  },
  attemptUnknown: { kind: 'NOT_FOUND', text: 'This comparison has no {{name}}. It has: {{known}}.' },
  attemptBusy: { kind: 'CONFLICT', text: '{{agent}} is still working. Wait for it, or stop it first.' },
  attemptNotStarted: {
    kind: 'CONFLICT',
    text: '{{agent}} never got the message, so there is nothing to keep. Retry it, or keep another.',
  },
  comparisonKept: {
    kind: 'CONFLICT',
    text: 'The work of {{agent}} was kept, and the copies are gone. Go on in its conversation, or start a new comparison.',
  },
  comparisonInterrupted: {
    kind: 'CONFLICT',
    text: 'Benchtop stopped before this agent got the message. Discard the comparison, and start it again.',
  },
  tooManyComparisons: {
    kind: 'CONFLICT',
    text: 'There can be {{limit}} comparisons with copies on disk. Keep or discard one first.',
  },
  numbersLeftOut: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'Only the first {{limit}} rows of numbers are shown, differences first. Rows left out: {{count}}.',
  },
  comparisonOfCopy: {
    kind: 'BAD_REQUEST',
    text: "This folder is itself a comparison's copy. Keep it first, or compare in the project.",
  },
  tooManyFilesToCopy: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: '{{path}} holds more than {{limit}} files, which is too many to compare. Move bulk data elsewhere, and link to its folder.',
  },
  inputsNeedSandbox: {
    kind: 'CONFLICT',
    text: 'The large files of this project come to more than {{limit}}, so the agents would have to read the originals. Only the sandbox protects those: compare unattended, on a machine that has one.',
  },
  comparisonClash: {
    kind: 'CONFLICT',
    text: 'Both the agent and the project changed {{paths}}, so nothing was kept yet. Choose which version of each stays.',
  },
  inputsShared: {
    kind: 'CONFLICT',
    text: 'The agents share one read-only copy of the large files: {{paths}}.',
  },
  originalsLinked: {
    kind: 'CONFLICT',
    text: "The copies link to the project's own {{paths}}. The sandbox keeps those as they are, but a command that you approve could change them.",
  },
  confidentialLeftOut: {
    kind: 'CONFLICT',
    text: 'Secret and restricted files are never copied, so the agents do not have {{paths}}. An unattended comparison can read them in place.',
  },
  unreadableLeftOut: {
    kind: 'CONFLICT',
    text: 'These cannot be read, so the agents do not have them: {{paths}}.',
  },
  notBrought: {
    kind: 'CONFLICT',
    text: 'Links and environments that the agent made were not kept: {{paths}}. Make them again if its scripts need them.',
  },
  scriptsNameCopy: {
    kind: 'CONFLICT',
    text: "The copy's folder, which is gone, is named in {{paths}}. Change that to a relative path before you rebuild.",
  },
  replacedSetAside: {
    kind: 'CONFLICT',
    text: "The project's earlier {{paths}} cannot go in its history, and has been moved to {{folder}}. Delete that when you no longer need it.",
  },
} as const satisfies ProblemDefinitions;
