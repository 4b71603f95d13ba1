import type { ProblemDefinitions } from './definition.ts';

/** Why a plan cannot run. */
const obstacles = {
  notAResult: {
    kind: 'NOT_FOUND',
    text: 'No recorded run made {{path}}, so there is nothing to run again. Make it with `benchtop record`, or in a chat.',
  },
  oneFileToReproduce: {
    kind: 'BAD_REQUEST',
    text: 'A reproduction is of one file, and {{count}} were given. Name one.',
  },
  runImported: {
    kind: 'CONFLICT',
    text: '`{{command}}` was imported from {{source}}, which records no inputs, so it cannot be run again. Run it once with `benchtop record`.',
  },
  runMasked: {
    kind: 'CONFLICT',
    text: 'A credential was removed from `{{command}}`, so it cannot be run again. Pass the credential in a variable, and record it anew.',
  },
  runLeavesProject: {
    kind: 'FORBIDDEN',
    text: 'The record of `{{command}}` names {{path}}, which is not one of the project’s files. Check the records with `benchtop verify`.',
  },
  inputNotKept: {
    kind: 'NOT_FOUND',
    text: 'The version of {{path}} that was read is gone: no copy was kept, and the file has changed. Put that version back from your own backup.',
  },
  namesOldPlace: {
    kind: 'CONFLICT',
    text: '{{name}} names {{root}}, where the project used to be, and would work on the files there. Change it to a relative path.',
  },
  rebuildWouldLose: {
    kind: 'CONFLICT',
    text: '{{path}} was changed by hand, and is too large, secret or restricted for a copy to be kept. Move it aside, then rebuild.',
  },
} as const satisfies ProblemDefinitions;

/** Why a person must agree first. */
const warnings = {
  foreignCommands: {
    kind: 'CONFLICT',
    text: 'Some of these commands were recorded on another machine ({{machines}}). Run them only if you trust them.',
  },
  sandboxMissing: {
    kind: 'CONFLICT',
    text: 'There is no sandbox here, so these commands can change files outside the scratch folder and use the network. On Linux, install bubblewrap and allow user namespaces.',
  },
} as const satisfies ProblemDefinitions;

/** What a reproduction says beside its verdict. */
const notes = {
  stepEndedDifferently: {
    kind: 'CONFLICT',
    text: '`{{command}}` ended with exit code {{code}}, where the record has {{recorded}}.',
  },
  outputNotMade: {
    kind: 'CONFLICT',
    text: '`{{command}}` did not make {{path}} again. It may need the network, a folder outside the project, or an input that was not recorded: see its output.',
  },
  recordedVersionUsed: {
    kind: 'CONFLICT',
    text: 'The later steps were given the recorded version of {{path}} in its place.',
  },
  readOutsideProject: {
    kind: 'CONFLICT',
    text: 'These files lie outside the project, so they were read as they are today: {{paths}}. Copy them in to have their versions kept.',
  },
  comparedByHash: {
    kind: 'CONFLICT',
    text: '{{path}} was compared by its hash alone, as it is too large or its recorded bytes were not kept. It may differ only in a date.',
  },
  presentFileDiffers: {
    kind: 'CONFLICT',
    text: '{{path}} has been changed since it was made. The verdict is about the version that the run made.',
  },
  packagesNotSeen: {
    kind: 'CONFLICT',
    text: 'Package versions could not be compared in full, because strace did not watch both runs.',
  },
  verdictNotStored: { kind: 'CONFLICT', text: 'The verdict could not be stored. {{detail}}' },
} as const satisfies ProblemDefinitions;

export const replayProblems = {
  ...obstacles,
  ...warnings,
  ...notes,
  agreementNeeded: {
    kind: 'CONFLICT',
    text: 'Nothing was run, because nobody agreed to these commands. Read them, then agree: on the command line, add --yes.',
  },
  planChanged: {
    kind: 'CONFLICT',
    text: 'The project has changed since the plan was shown, and other commands would run. Look at the plan again.',
  },
  rebuildUnderWay: {
    kind: 'CONFLICT',
    text: 'This project is already being rebuilt. Wait for that to end, or cancel it.',
  },
  stepFailed: {
    kind: 'CONFLICT',
    text: '`{{command}}` failed with exit code {{code}}, so the rebuild stopped. Read its output, correct the cause, and rebuild again.',
  },
  stepNeedsPipe: {
    kind: 'CONFLICT',
    text: '`{{command}}` made an empty file, as what was piped into it was never recorded. The earlier result is back. Record the whole pipeline, in quotes.',
  },
  stepLeftStale: {
    kind: 'CONFLICT',
    text: '`{{command}}` ran, but did not make {{path}} again. If the command skips files that exist, or no longer makes this one, delete the file.',
  },
  replayUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no rebuild or reproduction {{id}}. They are forgotten when Benchtop stops; start it again.',
  },
  replayCancelled: { kind: 'CONFLICT', text: 'Cancelled. Start it again when you are ready.' },
  toolCallerUnknown: {
    kind: 'CONFLICT',
    text: 'Benchtop cannot tell which conversation asked for this, so nobody can approve it. Try again from the main agent.',
  },
  toolDenied: {
    kind: 'FORBIDDEN',
    text: 'The user did not approve this, and nothing was changed. Ask what they would like.',
  },
} as const satisfies ProblemDefinitions;
