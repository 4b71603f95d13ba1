import type { Repeated, Repetition } from '../../../shared/api/compute.ts';
import { untilAborted } from '../../host/waiting.ts';
import { resolveLocations } from '../../platform/locations.ts';
import type { ProjectFlags } from '../flags.ts';
import { connectToLocalHost } from '../host-connection.ts';
import { existingProject } from '../locate-project.ts';
import { signingIn } from '../signing-in.ts';

/** A replay runs in the command's own process, but its jobs belong to the host. */
export async function dispatch(
  flags: ProjectFlags,
  repetition: Omit<Repetition, 'projectId'>,
  signal: AbortSignal,
): Promise<Repeated> {
  using connection = await connectToLocalHost(resolveLocations(flags));
  const { api } = connection;
  const { id: projectId } = await api.projects.open({ path: existingProject(flags) });
  try {
    return await signingIn(api, (mayAsk) =>
      untilAborted(api.jobs.repeat({ ...repetition, projectId, mayAsk }), signal),
    );
  } catch (error) {
    if (signal.aborted) await api.jobs.cancel({ projectId, jobId: repetition.jobId });
    throw error;
  }
}
