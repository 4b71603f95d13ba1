import { readFileSync } from 'node:fs';
import { STUDY_FOLDER, studyFile } from '../../shared/domain/study.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { writablePlace } from '../files/places.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { recordVersions } from '../provenance/versions.ts';
import { sha256Of } from '../provenance/store/ledger-line.ts';
import { writeText } from '../store/text.ts';

const MARK = /<!-- Benchtop makes this file from the records, and will replace it\. (\w+) -->\n$/;

function checksum(text: string): string {
  return sha256Of(text).slice(0, 12);
}

/** Before anything is entered, so that a refusal leaves nothing half begun. */
export function checkStudyFolder(root: string): void {
  const stats = statIfReachable(writablePlace(root, STUDY_FOLDER));
  if (stats && !stats.isDirectory()) throw new Problem('studyFolderTaken');
}

/** Writes a view into the study's folder, and returns its path. What someone wrote there goes to the file's history. */
export async function writeView(records: ProjectRecords, name: string, text: string): Promise<string> {
  const path = studyFile(name);
  const file = writablePlace(records.root, path);
  const earlier = ifReachable(() => readFileSync(file, 'utf8'));
  if (earlier && MARK.exec(earlier)?.[1] !== checksum(earlier.replace(MARK, ''))) {
    await recordVersions(records, [path], 'outside');
  }
  const body = `${text}\n`;
  writeText(
    file,
    `${body}<!-- Benchtop makes this file from the records, and will replace it. ${checksum(body)} -->\n`,
  );
  return path;
}
