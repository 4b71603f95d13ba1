import type { ProblemDefinitions } from './definition.ts';

/** What a run's record says that the recorder could not see. */
const blindSpots = {
  straceUnavailable: {
    kind: 'CONFLICT',
    text: 'strace is not available here, so only Python’s own reads were observed and the rest are inferred. On Linux, install strace; elsewhere, name files with --input and --output.',
  },
  straceRefused: {
    kind: 'CONFLICT',
    text: 'strace could not watch this command, so only Python’s own reads were observed and the rest are inferred. Allow ptrace, or name files with --input and --output.',
  },
  straceWouldInterfere: {
    kind: 'CONFLICT',
    text: 'strace was left out because it would break {{program}}, so some reads may be missing. Name them with --input.',
  },
  observerOff: {
    kind: 'CONFLICT',
    text: 'The {{observer}} observer is turned off, so some files may be missing. Turn it on in the settings.',
  },
  inputPiped: {
    kind: 'CONFLICT',
    text: 'What was piped into the command is not recorded, so a rebuild or a reproduction runs without it. If the command reads it, record the whole pipeline in quotes.',
  },
  outputAppended: {
    kind: 'CONFLICT',
    text: 'The output was added to {{path}}, which is not recorded as a result. To make it one, put the command and its `>>` in quotes.',
  },
  workDelegated: {
    kind: 'CONFLICT',
    text: '{{program}} hands its work to a process that cannot be watched, so reads may be missing. Name them with --input.',
  },
  folderTooLargeToCompare: {
    kind: 'CONFLICT',
    text: 'The project has more than {{limit}} files, and only some were compared, so writes may be missing. Name them with --output.',
  },
  versionNotSeen: {
    kind: 'CONFLICT',
    text: 'These files changed before the version that the run used could be kept: {{paths}}. Name them with --input next time.',
  },
  readsNotHashed: {
    kind: 'CONFLICT',
    text: 'The run wrote nothing, so {{count}} of the files that it read were left out to save time. Name those that matter with --input.',
  },
  declaredFileMissing: {
    kind: 'NOT_FOUND',
    text: 'These files were declared, but were not there or could not be read: {{paths}}. Check the names.',
  },
  stillRunning: {
    kind: 'CONFLICT',
    text: 'The command left processes running in the background. What they write is added once they end.',
  },
  endNotSeen: {
    kind: 'CONFLICT',
    text: 'Benchtop stopped while this command ran, and entered it afterwards. Its log may be incomplete.',
  },
  recordingFailed: {
    kind: 'CONFLICT',
    text: 'Recording failed, though the command itself was not affected. {{detail}}',
  },
} as const satisfies ProblemDefinitions;

/** What `verify` finds. */
const damage = {
  ledgerLineDamaged: {
    kind: 'CONFLICT',
    text: 'Line {{line}} of {{path}} is not a readable record, and is skipped. Restore the file from a backup.',
  },
  ledgerLineEdited: {
    kind: 'CONFLICT',
    text: 'Line {{line}} of {{path}} was changed after it was written. Restore the file from a backup.',
  },
  ledgerGap: {
    kind: 'CONFLICT',
    text: 'Line {{line}} of {{path}} does not follow the line before it: records were removed, added or reordered. Restore the file from a backup.',
  },
  ledgerLineTorn: {
    kind: 'CONFLICT',
    text: 'A crash cut a record of {{path}} short. The fragment is kept aside, and no other record is affected.',
  },
  objectMissing: {
    kind: 'NOT_FOUND',
    text: 'The stored copy of {{path}} ({{sha256}}) is missing. Restore .benchtop/objects from a backup.',
  },
  objectDamaged: {
    kind: 'CONFLICT',
    text: 'The stored copy of {{path}} ({{sha256}}) no longer matches its hash. Restore .benchtop/objects from a backup.',
  },
} as const satisfies ProblemDefinitions;

export const provenanceProblems = {
  ...blindSpots,
  ...damage,
  runUnknown: {
    kind: 'NOT_FOUND',
    text: 'This project has no run {{id}}. `benchtop trace FILE` names the run behind a file.',
  },
  ledgerBusy: {
    kind: 'CONFLICT',
    text: 'Another Benchtop process has held the records of {{path}} for too long. Stop it and try again.',
  },
  versionUnknown: {
    kind: 'NOT_FOUND',
    text: '{{path}} has no version {{version}}. `benchtop history FILE` lists its versions.',
  },
  versionNotStored: {
    kind: 'NOT_FOUND',
    text: 'That version of {{path}} was recorded by its hash alone: it was too large, secret or restricted, or has been pruned. Take it from your own backup.',
  },
  restoreWouldLose: {
    kind: 'CONFLICT',
    text: 'The present {{path}} is too large, secret or restricted, so no copy of it can be kept. Move it aside, then restore.',
  },
  commandNotFound: {
    kind: 'NOT_FOUND',
    text: 'There is no program named {{program}}. Check the name, and that it is on your PATH.',
  },
  commandNotStarted: {
    kind: 'BAD_REQUEST',
    text: '{{program}} could not be started: {{detail}}. Check that it is an executable program.',
  },
  pythonMissing: {
    kind: 'NOT_FOUND',
    text: 'The example needs Python 3, and none was found. Install it from python.org or with your package manager, then try again.',
  },
  exampleFailed: {
    kind: 'CONFLICT',
    text: 'The example’s script failed: {{detail}} Correct the files in {{path}}, or delete them to get fresh copies.',
  },
} as const satisfies ProblemDefinitions;
