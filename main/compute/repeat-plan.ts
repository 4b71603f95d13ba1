// What it takes to repeat a recorded run on its machine. It needs no host.
import { statSync } from 'node:fs';
import { hash } from 'node:crypto';
import type { JobRequest, RemoteRun, SentFile } from '../../shared/domain/job.ts';
import type { Run } from '../../shared/domain/run.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { foldersAbove } from '../provenance/recorded-path.ts';
import { hashFile } from '../provenance/store/objects.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { type Draft, draftJob } from './plan.ts';

export type RunOnMachine = Run & { remote: RemoteRun };

export function isRemote(run: Run): run is RunOnMachine {
  return run.remote !== undefined;
}

/** On today's files. An input that an earlier step has yet to make is not in it. */
export async function draftRebuild(records: ProjectRecords, run: RunOnMachine): Promise<Draft> {
  const { declared, parameters } = run.remote;
  const inputs = declared.inputs.filter((input) => statIfReachable(records.files.absolute(input)));
  const known = run.inputs.map((input) => input.path);
  const draft = await draftJob(records, { ...requestOf(run), ...declared, inputs }, known);
  return { ...draft, declared, arms: draft.arms.map((arm) => ({ ...arm, parameters })) };
}

/** On exactly the recorded inputs. With `sources`, on those bytes, some of which earlier steps have made again. */
export async function draftReproduction(
  records: ProjectRecords,
  run: RunOnMachine,
  sources?: Record<string, string>,
): Promise<Draft> {
  const { outputs } = run.remote.declared;
  const draft = await draftJob(records, { ...requestOf(run), inputs: [], outputs, exclude: [''] });
  const files: SentFile[] = [];
  for (const { path, sha256, size, role } of run.inputs) {
    const source = sources?.[path];
    const content = source
      ? { sha256: await hashFile(source), size: statSync(source).size }
      : { sha256, size };
    files.push({
      path,
      ...content,
      declared: true,
      restricted: !records.files.mayCopy(path, 0),
      executable: role === 'code',
    });
  }
  const made = new Set(run.newFolders);
  const above = foldersAbove(run.outputs.map((output) => output.path)).filter((folder) => !made.has(folder));
  const terms = { ...draft.plan, files, folders: [...new Set([run.folder, ...above])].filter(Boolean) };
  return { ...draft, plan: { ...terms, digest: hash('sha256', JSON.stringify(terms)) } };
}

function requestOf({
  command,
  folder,
  remote: { machine, resources },
}: RunOnMachine): Pick<JobRequest, 'machine' | 'command' | 'folder' | 'grid' | 'resources'> {
  return { machine, command, folder, resources, grid: {} };
}
