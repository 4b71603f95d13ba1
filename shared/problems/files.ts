import type { ProblemDefinitions } from './definition.ts';

export const fileProblems = {
  folderMissing: {
    kind: 'NOT_FOUND',
    text: 'The folder {{path}} does not exist. Check the path; if it was moved, open it from its new place.',
  },
  notAFolder: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is a file, not a folder. Choose the folder that holds it.',
  },
  folderReadOnly: {
    kind: 'FORBIDDEN',
    text: 'The folder {{path}} is read-only, so Benchtop cannot keep its records there. Make it writable, or work on a copy.',
  },
  folderTooBroad: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is your home folder or a whole disk, which is too broad for a project. Use a folder inside it.',
  },
  noSpaceLeft: {
    kind: 'CONFLICT',
    text: 'The disk that holds the project or the state folder is full. Free some space and try again.',
  },
  diskFull: {
    kind: 'CONFLICT',
    text: 'The disk that holds {{path}} is full. Free some space and try again.',
  },
  projectUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no project "{{project}}". Open its folder in the workbench, or name it with --directory.',
  },
  projectAmbiguous: {
    kind: 'CONFLICT',
    text: 'Several projects are named "{{project}}": {{paths}}. Name one with --directory.',
  },
  noProjectHere: {
    kind: 'NOT_FOUND',
    text: 'Nothing has been recorded in or above {{path}}. Go to a project, or name one with --directory.',
  },
  fileMissing: {
    kind: 'NOT_FOUND',
    text: '{{path}} does not exist. Check the name; it may have been moved or deleted.',
  },
  fileUnreadable: {
    kind: 'FORBIDDEN',
    text: 'You do not have permission to read {{path}}. Change its permissions and try again.',
  },
  notAFile: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is not an ordinary file. Choose a file.',
  },
  outsideProject: {
    kind: 'FORBIDDEN',
    text: '{{path}} lies outside the project. Copy it into the project, or open the folder that holds it.',
  },
  fileTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: '{{path}} is larger than {{limit}}, the most that can be shown at once. Open it in another program.',
  },
  changedOutside: {
    kind: 'CONFLICT',
    text: '{{path}} was changed by something else after it was read, so it was not saved. Compare the two, and choose which to keep.',
  },
  fileReadOnly: {
    kind: 'FORBIDDEN',
    text: '{{path}} is read-only. To edit it, make it writable or work on a copy.',
  },
  fileNotUtf8: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is not UTF-8 text, so saving it here would damage some characters. To edit it, first save it as UTF-8 in the program that made it.',
  },
  textTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The text of {{path}} is over {{limit}}, the most that the editor can keep or save. Undo the last change, or move some of it to another file.',
  },
  recordsProtected: {
    kind: 'FORBIDDEN',
    text: "{{path}} belongs to the project's records, which only Benchtop writes. Choose a place outside .benchtop.",
  },
  changeRefused: {
    kind: 'FORBIDDEN',
    text: '{{path}} could not be written, as its folder is read-only or another program holds it. Check the permissions, close that program and try again.',
  },
  nameTaken: {
    kind: 'CONFLICT',
    text: '{{path}} already exists. Choose another name.',
  },
  nameUnusable: {
    kind: 'BAD_REQUEST',
    text: '"{{name}}" cannot be a name on this computer. Use a short one with letters, digits, spaces, "-" and "_".',
  },
  fileInTheWay: {
    kind: 'CONFLICT',
    text: '{{path}} cannot be made, as a file has the name of one of its folders. Choose another folder.',
  },
  movedIntoItself: {
    kind: 'BAD_REQUEST',
    text: '{{path}} cannot go inside itself. Choose a folder outside it.',
  },
  movedAcrossDisks: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is on another disk. Move the file there in a terminal or a file manager.',
  },
  trashRefused: {
    kind: 'CONFLICT',
    text: '{{path}} could not be moved to the trash ({{detail}}), so it was not deleted. To delete it for good, use a terminal or a file manager.',
  },
  mightBeProgram: {
    kind: 'FORBIDDEN',
    text: '{{path}} might be run as a program, so Benchtop does not open it outside. Open it from your file manager if you trust it.',
  },
  noDesktop: {
    kind: 'CONFLICT',
    text: 'The computer that holds this project has no desktop. Download the file and open it on yours.',
  },
  notAScript: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is not a Python, R, Julia or shell script. Run it in a terminal with `benchtop record -- COMMAND`.',
  },
  nameUntypable: {
    kind: 'BAD_REQUEST',
    text: '{{path}} has a character in its name that a shell would misread. Rename it to run it.',
  },
  searchInvalid: {
    kind: 'BAD_REQUEST',
    text: 'This cannot be searched for: {{detail}}. Correct it, or turn off regular expressions to find it as typed.',
  },
  globInvalid: {
    kind: 'BAD_REQUEST',
    text: 'The choice of files cannot be read: {{detail}}. Write it like `*.py, !data`.',
  },
} as const satisfies ProblemDefinitions;
