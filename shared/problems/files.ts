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
} as const satisfies ProblemDefinitions;
