import type { ProblemDefinitions } from './definition.ts';

/** What an export's preview asks a person to think about. */
const cautions = {
  recordsReveal: {
    kind: 'CONFLICT',
    text: 'The records hold each command as it was typed, this computer’s name and paths, and the names, sizes and hashes of files, withheld ones too.',
  },
  conversationsReveal: {
    kind: 'CONFLICT',
    text: 'Conversations hold whatever was typed, read or printed in them. Those seen to touch a secret or restricted file are withheld, but pasted text cannot be recognised. If in doubt, leave them out.',
  },
  logsReveal: {
    kind: 'CONFLICT',
    text: 'Logs hold what the commands printed. Those of runs seen to touch a secret or restricted file are withheld. If in doubt, leave them out.',
  },
  madeFromConfidential: {
    kind: 'CONFLICT',
    text: 'These were made from a secret or restricted file, and do leave: {{paths}}. Restrict them too if they give it away.',
  },
  looksLikeCredential: {
    kind: 'CONFLICT',
    text: 'These seem to hold a password or a key, and do leave: {{paths}}. Look at them, and restrict any that does.',
  },
  inputsWithheld: {
    kind: 'CONFLICT',
    text: 'Some results were made from files that stay behind: {{paths}}. The receiver cannot make those results again without them; send them separately if you may.',
  },
  resultsNotCurrent: {
    kind: 'CONFLICT',
    text: 'These results are out of date, or were changed after they were made: {{paths}}. The crate says so; rebuild them first if that is not what you want.',
  },
} as const satisfies ProblemDefinitions;

const exportFailures = {
  exportOutputMissing: {
    kind: 'BAD_REQUEST',
    text: 'Say where to write the export with --output FILE, or add --dry-run to see what would leave.',
  },
  exportOutputTaken: {
    kind: 'CONFLICT',
    text: '{{path}} already exists. Choose another name, or replace it: on the command line, add --force.',
  },
  exportOutputIsFolder: {
    kind: 'CONFLICT',
    text: '{{path}} is a folder that already exists. Give a name that is not taken yet.',
  },
  exportIntoRecords: {
    kind: 'BAD_REQUEST',
    text: '{{path}} lies among the project’s records. Write the export somewhere else.',
  },
  nothingForCrate: {
    kind: 'NOT_FOUND',
    text: 'No recorded run made {{what}}, and a crate describes runs. Make a result with `benchtop record` or in a chat, or export an archive.',
  },
  changedDuringExport: {
    kind: 'CONFLICT',
    text: '{{path}} changed while it was being exported, so nothing was written. Wait for what is writing it to end, and try again.',
  },
  tooManyToExport: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The export would hold {{count}} files, and the limit is {{limit}}. Export chosen results, prune old versions, or restrict a large folder.',
  },
  downloadUnknown: {
    kind: 'NOT_FOUND',
    text: 'That export is no longer offered: it was moved, or Benchtop has restarted. Export again.',
  },
  exchangeCancelled: { kind: 'CONFLICT', text: 'Cancelled, and nothing was written.' },
} as const satisfies ProblemDefinitions;

const importFailures = {
  archiveUnreadable: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is not a whole ZIP file ({{detail}}). If it was cut short on its way, copy or download it again.',
  },
  notAnArchive: {
    kind: 'BAD_REQUEST',
    text: '{{path}} has no benchtop-archive.json, so `benchtop export` did not write it. Unpack it yourself, and open the folder as a project.',
  },
  crateNotImportable: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is an RO-Crate, which is for reading and cannot be imported. Open the ro-crate-preview.html in it, or ask the sender for an archive.',
  },
  archiveAlreadyUnpacked: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is an archive that has been unpacked. Import the ZIP itself, or zip this folder again and import that.',
  },
  nothingToImport: {
    kind: 'NOT_FOUND',
    text: '{{path}} holds no records of Open Science Desktop (.openscience/runs.jsonl or provenance.jsonl). Choose the folder that it worked in, or an archive.',
  },
  archiveNewer: {
    kind: 'CONFLICT',
    text: '{{path}} has format {{found}}, and this Benchtop reads up to {{known}}. Update Benchtop.',
  },
  manifestDamaged: {
    kind: 'BAD_REQUEST',
    text: 'The archive’s list of files is damaged ({{detail}}). Nothing was imported; ask for a new export.',
  },
  archiveNameUnsafe: {
    kind: 'FORBIDDEN',
    text: 'The archive holds {{name}}, which could land outside the new folder. Nothing was imported; ask for a new export.',
  },
  archiveNameBackslash: {
    kind: 'BAD_REQUEST',
    text: 'The archive holds {{name}}, with a backslash, as older Windows tools write. Nothing was imported; use the ZIP as Benchtop wrote it.',
  },
  archiveNameReserved: {
    kind: 'FORBIDDEN',
    text: 'The archive holds {{name}}, which belongs to git, another tool or Benchtop itself and could make it run commands. Nothing was imported; ask for a new export.',
  },
  archiveNameIllegal: {
    kind: 'BAD_REQUEST',
    text: 'The archive holds {{name}}, which this system does not allow as a name. Nothing was imported; ask the sender to rename it.',
  },
  archiveNameTwice: {
    kind: 'BAD_REQUEST',
    text: 'The archive holds {{name}} twice, perhaps in another letter case, so one would replace the other. Nothing was imported; ask for a new export.',
  },
  archiveHoldsLink: {
    kind: 'FORBIDDEN',
    text: 'The archive holds {{name}}, which is a link or a device and not a file. Nothing was imported; ask for a new export.',
  },
  archiveEncrypted: {
    kind: 'BAD_REQUEST',
    text: '{{name}} is encrypted, or compressed in a way that Benchtop does not read. Unpack the archive, zip it again without a password, and import that.',
  },
  archiveFileMissing: {
    kind: 'BAD_REQUEST',
    text: 'The archive lacks {{name}}, which it should hold. Nothing was imported; use the ZIP as Benchtop wrote it.',
  },
  archiveFileUnlisted: {
    kind: 'BAD_REQUEST',
    text: '{{name}} was added to the archive after it was exported. Nothing was imported; use the ZIP as Benchtop wrote it.',
  },
  archiveFileChanged: {
    kind: 'BAD_REQUEST',
    text: '{{name}} does not match its recorded size and hash: the archive was changed or damaged. Nothing was imported; get a new copy.',
  },
  archiveTooManyFiles: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The archive holds {{count}} entries, and the limit is {{limit}}. Ask for an export of chosen results.',
  },
  archiveExpandsTooFar: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The archive is {{size}} but would expand to {{expanded}}, which real data rarely does. If you trust the sender, import it with --allow-expansion.',
  },
  archiveNeedsSpace: {
    kind: 'CONFLICT',
    text: 'The archive needs {{needed}}, and the disk that holds {{path}} can spare {{free}}. Free some space, or choose another folder.',
  },
  importFolderTaken: {
    kind: 'CONFLICT',
    text: '{{path}} already exists and is not an empty folder. An import never overwrites; choose a new folder.',
  },
} as const satisfies ProblemDefinitions;

/** What an import says beside its result. */
const importNotes = {
  senderWithheld: {
    kind: 'CONFLICT',
    text: 'The sender’s Benchtop withheld what was secret, restricted, unreadable or declined ({{count}} in all). A result whose input is missing shows as out of date until you put that file in place.',
  },
  senderWithheldLarge: {
    kind: 'CONFLICT',
    text: 'These files were too large to travel: {{paths}}. Get them from the sender, and put them in place.',
  },
  archiveIsExcerpt: {
    kind: 'CONFLICT',
    text: 'The archive holds only the evidence behind {{paths}}, not the whole project.',
  },
  importLinesSkipped: {
    kind: 'CONFLICT',
    text: 'Skipped line {{line}} of {{path}}: {{detail}}. Correct it and import again; nothing is added twice.',
  },
  moreLinesSkipped: { kind: 'CONFLICT', text: 'Skipped {{count}} more lines of {{path}}.' },
  importFileTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: '{{path}} is larger than {{limit}}. Import a copy that holds only its later lines.',
  },
  importedLogsMissing: {
    kind: 'NOT_FOUND',
    text: 'The logs of these runs are missing from .openscience/logs: {{runs}}. The runs were imported without them.',
  },
  importedVersionsUnknown: {
    kind: 'CONFLICT',
    text: 'Open Science Desktop kept no whole text of some edits to {{paths}}, so those versions are not in the history. Their records stay in .openscience.',
  },
  importedOutputsUnlinked: {
    kind: 'CONFLICT',
    text: 'Nothing shows that these files are still as a run left them, so they are not traced to one: {{paths}}. Make them again with `benchtop record`.',
  },
} as const satisfies ProblemDefinitions;

/** What an imported run's record says that nobody saw. */
const blindSpots = {
  importedRun: {
    kind: 'CONFLICT',
    text: 'Imported from {{source}}, which records no inputs, so this run cannot be made again.',
  },
  importedCode: { kind: 'CONFLICT', text: 'It ran a version of {{paths}} that was not identified.' },
  importedOutputsLikely: {
    kind: 'CONFLICT',
    text: 'Only their sizes and dates suggest that these files are as it left them: {{paths}}.',
  },
  importedOutputsUnknown: {
    kind: 'CONFLICT',
    text: 'It wrote versions of these files that cannot be identified: {{paths}}.',
  },
} as const satisfies ProblemDefinitions;

export const exchangeProblems = {
  ...cautions,
  ...exportFailures,
  ...importFailures,
  ...importNotes,
  ...blindSpots,
};
