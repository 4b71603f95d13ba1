import path from 'node:path';
import type { Reproduction } from '../../../shared/domain/reproduction.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { statIfReachable } from '../../platform/file-errors.ts';
import { type FileStanding, Graph } from '../../provenance/graph.ts';
import { recordedPath } from '../../provenance/recorded-path.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { versionKey } from '../../provenance/store/records.ts';
import { knownFile } from '../../provenance/trace.ts';
import type { Version } from './screen.ts';

/** Some files, the runs behind them back to the raw data, and every version that those read or wrote. */
export interface Evidence {
  subjects: FileStanding[];
  /** In the order in which they started. */
  runs: Run[];
  versions: Map<string, Version>;
}

/** The recorded paths that some typed ones stand for. A folder stands for those of `candidates` that lie in it. */
export function expandChoice(records: ProjectRecords, typed: string[], candidates: string[]): string[] {
  const files = typed.flatMap((entry) => {
    const folder = recordedPath(records.root, entry);
    if (folder === undefined || !statIfReachable(path.join(records.root, folder))?.isDirectory()) {
      return knownFile(records, entry);
    }
    return candidates.filter((file) => folder === '' || file.startsWith(`${folder}/`));
  });
  return [...new Set(files)];
}

export async function gatherEvidence(records: ProjectRecords, files: string[]): Promise<Evidence> {
  const graph = new Graph(records);
  const subjects: FileStanding[] = [];
  for (const file of files) subjects.push(await graph.standingOf(file));
  const runs = [...graph.steps()]
    .map(({ run }) => run)
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  const versions = new Map<string, Version>();
  for (const { path: file, sha256, size } of runs.flatMap((run) => [...run.inputs, ...run.outputs])) {
    versions.set(versionKey({ path: file, sha256 }), { path: file, sha256, size });
  }
  return { subjects, runs, versions };
}

/** A verdict without the lines that it quotes from files and from a log, which may be confidential. */
export function withoutQuotes(reproduction: Reproduction): Reproduction {
  const outputs = reproduction.outputs.map((output) => ({ ...output, difference: undefined }));
  return { ...reproduction, outputs, log: '' };
}
