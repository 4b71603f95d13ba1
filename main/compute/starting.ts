import { readFileSync } from 'node:fs';
import { MAX_JOB_FILES, type SentFile } from '../../shared/domain/job.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { untilAborted } from '../host/waiting.ts';
import { resourcePath } from '../platform/resources.ts';
import { quoteArguments } from '../platform/shell.ts';
import type { Batch } from './backends/backend.ts';
import { endUnrun } from './endings.ts';
import type { Site } from './follower.ts';
import { armsIn, type StoredJob } from './job-store.ts';
import { isWithin } from './parcel.ts';
import { word } from './remote-shell.ts';
import { sendBatchFiles, sendInputs } from './sending.ts';

/** A larger input is linked into each arm's folder, and so cannot be changed in place unless it is an output too. */
const MAX_COPIED_BYTES = 64 * 2 ** 20;

const SCRIPTS = {
  'job.sh': 'main/compute/resources/job.sh',
  'packages.py': 'main/compute/resources/packages.py',
  'observer/sitecustomize.py': 'main/runs/resources/python/sitecustomize.py',
};

/** Takes a batch from this disk to the scheduler. It can be cut off at any point, and done again. */
export async function start(site: Site, job: StoredJob, batch: Batch): Promise<void> {
  const { services, backend, signal } = site;
  const arms = armsIn(job, 'sending');
  if (job.cancelling && !job.launching) return endUnrun(services, job, arms, 'cancelled');
  try {
    if (!job.launching) {
      await sendInputs(site, job);
      await sendBatchFiles(site, batch.name, batchFiles(job, backend.keepsTime));
      signal.throwIfAborted();
      services.compute.jobs.save(Object.assign(job, { launching: true }));
    }
    // Some arms may be running already, and must not wait for the rest to be started.
    if (job.cancelling) await backend.cancel(batch, signal);
    const ids = await untilAborted(backend.launch(batch, signal), signal);
    if (!ids) {
      const reason =
        'The connection was lost while it was being submitted, and the scheduler does not list it.';
      for (const arm of arms) {
        Object.assign(arm, { state: 'fetching', reason, endSeenAt: new Date().toISOString() });
      }
    }
    for (const [position, schedulerId] of ids?.entries() ?? []) {
      Object.assign(arms[position] ?? {}, { state: 'queued', schedulerId });
    }
    services.compute.jobs.save(job);
  } catch (error) {
    if (!isFinal(error, job)) throw error;
    await endUnrun(services, job, arms, 'rejected', error.message);
  }
}

/** A lost connection is worth another try, and a full disk is not. Once it may have started, only a clear no counts. */
function isFinal(error: unknown, { launching }: StoredJob): error is Problem {
  const codes = launching ? ['jobRefused'] : ['jobInputChanged', 'machineCommandFailed'];
  return error instanceof Problem && codes.includes(error.code);
}

/** What `job.sh` reads. Names are ended by NUL, and so never pass through a shell's parser. */
function batchFiles(job: StoredJob, keepsTime: boolean): Record<string, string> {
  const { files, folders, folder, seconds, resources } = job.plan;
  const { modules = [], setup = ':' } = resources;
  const howToPlace = ({ path, size, executable }: SentFile): string => {
    if (size > MAX_COPIED_BYTES && !executable && !isWithin(path, job.declared.outputs)) return 'link';
    return executable ? 'program' : 'copy';
  };
  const listOf = (some: SentFile[]): string =>
    some.map((file) => `${file.sha256} ${howToPlace(file)}\0${file.path}\0`).join('');
  const ofArms = armsIn(job, 'sending').flatMap(
    ({ index, command }) =>
      [
        [`arms/${index}.command`, command],
        [`arms/${index}.inputs`, listOf(files.filter(({ arms }) => arms?.includes(index)))],
      ] as const,
  );
  return {
    ...Object.fromEntries(
      Object.entries(SCRIPTS).map(([name, file]) => [name, readFileSync(resourcePath(file), 'utf8')]),
    ),
    ...Object.fromEntries(ofArms),
    'settings.sh': `start=${word(folder)} seconds=${keepsTime ? 0 : seconds} max_files=${MAX_JOB_FILES}\n`,
    'setup.sh': `${modules.length > 0 ? `module load ${quoteArguments(modules)} || return\n` : ''}${setup}\n`,
    inputs: listOf(files.filter(({ arms }) => !arms)),
    folders: folders.map((each) => `${each}\0`).join(''),
  };
}
