import type { FileVersion } from '../../../shared/domain/history.ts';
import { fileHistory, restoreVersion } from '../../provenance/history.ts';
import type { ProjectFlags } from '../flags.ts';
import { printResult, table } from '../output.ts';
import { inProject, shownSize, shownTime, typedFile } from './project-records.ts';

export function history(file: string, flags: ProjectFlags): Promise<void> {
  return inProject(flags, async (records) => {
    const versions = await fileHistory(records, typedFile(records.root, flags, file));
    printResult(flags, versions, () => table(versions.map(describeVersion)));
  });
}

export function restore(file: string, version: string, flags: ProjectFlags): Promise<void> {
  return inProject(flags, async (records) => {
    const restored = await restoreVersion(records, typedFile(records.root, flags, file), version);
    printResult(flags, restored, () => `${file} is now as in version ${restored.version}.`);
  });
}

function describeVersion({
  version,
  time,
  sha256,
  size,
  source,
  run,
  present,
  stored,
}: FileVersion): string[] {
  const start = [String(version), shownTime(time)];
  if (sha256 === null) return [...start, 'deleted', '', run ?? source];
  const note = stored ? '' : 'hash only';
  return [...start, sha256.slice(0, 12), shownSize(size), run ?? source, present ? 'as it is now' : note];
}
