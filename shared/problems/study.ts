import type { ProblemDefinitions } from './definition.ts';

export const studyProblems = {
  studyMissing: {
    kind: 'NOT_FOUND',
    text: 'This project has no study. Start one with `benchtop study init --title T --question Q`.',
  },
  studyExists: {
    kind: 'CONFLICT',
    text: 'This project already has the study “{{title}}”. Change it with `benchtop study set`, or branch off with `benchtop study fork`.',
  },
  studyFolderTaken: {
    kind: 'CONFLICT',
    text: 'Studies and loops keep their files in the folder `study`, and this project has a file of that name. Rename it.',
  },
  recordFieldUnknown: {
    kind: 'BAD_REQUEST',
    text: 'That {{kind}} was not recorded: it has no field “{{field}}”. Its fields are {{fields}}.',
  },
  recordUnchanged: {
    kind: 'BAD_REQUEST',
    text: 'That would change nothing in {{id}}. Give the fields to correct.',
  },
  resultContradictsRun: {
    kind: 'BAD_REQUEST',
    text: 'A result cannot have passed when its run did not succeed: `{{command}}` ended with {{ending}}. Record it as failed or as an error, or name another run.',
  },
  approvalNotWaived: {
    kind: 'FORBIDDEN',
    text: 'Only a person can say that remote compute, or work on restricted data, needs no approval. Leave out “requiresApproval”.',
  },
  approvalAlreadyOver: {
    kind: 'BAD_REQUEST',
    text: 'That approval would have expired already, at {{time}}. Give a date in the future, or none.',
  },
  approvalOutdated: {
    kind: 'CONFLICT',
    text: 'The compute plan {{plan}} has changed since it was shown. Read it again before you approve it.',
  },
  forkDestinationTaken: {
    kind: 'CONFLICT',
    text: '{{path}} already has records or a study of its own. Fork into a new folder.',
  },
  loopMissing: {
    kind: 'NOT_FOUND',
    text: 'This project has no loop. Start one with `benchtop loop init --objective O --gate G`.',
  },
  loopRunning: {
    kind: 'CONFLICT',
    text: 'The loop “{{objective}}” is still running, and its contract is fixed. Decide to stop it before you start another.',
  },
  loopOver: {
    kind: 'CONFLICT',
    text: 'The last loop has {{state}}. Start another with `benchtop loop init`.',
  },
  loopOutOfTurn: {
    kind: 'CONFLICT',
    text: 'Iteration {{iteration}} is not at that step: each goes plan, trace, evaluate, decide. {{next}}',
  },
  capabilitiesNeedPerson: {
    kind: 'FORBIDDEN',
    text: 'Only a person can approve what a loop may use. Ask the user to start it, or use the `loop_start` tool, which asks them.',
  },
  capabilityNotApproved: {
    kind: 'FORBIDDEN',
    text: 'This loop may not use “{{capability}}”. Approved: {{approved}}. Plan without it, or stop and ask a person for a loop that has it.',
  },
  gateUnknown: {
    kind: 'NOT_FOUND',
    text: 'This loop has no gate “{{gate}}”. Its gates are {{gates}}.',
  },
  gateNotReportable: {
    kind: 'FORBIDDEN',
    text: 'Benchtop runs the gate “{{gate}}” itself, so nobody can report its verdict. Evaluate it without one.',
  },
  gateNeedsReport: {
    kind: 'BAD_REQUEST',
    text: 'Benchtop cannot run the gate “{{gate}}”. Report whether it passed, with the evidence.',
  },
  gateFromElsewhere: {
    kind: 'FORBIDDEN',
    text: 'This loop was started on another machine, and its gate would run `{{command}}`. If you trust that, add --yes.',
  },
  gateInterrupted: {
    kind: 'CONFLICT',
    text: 'The gate “{{gate}}” was interrupted, and has no verdict. Evaluate it again.',
  },
  loopNotSucceeded: {
    kind: 'CONFLICT',
    text: 'The loop cannot succeed: every gate must pass in this iteration, and {{reasons}}. Evaluate again, continue, or stop.',
  },
  loopNotContinued: {
    kind: 'CONFLICT',
    text: 'The loop cannot continue: {{reason}}. {{next}}',
  },
} as const satisfies ProblemDefinitions;
