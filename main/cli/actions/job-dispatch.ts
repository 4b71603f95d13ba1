import type { Repeated, Repetition } from '../../../shared/api/compute.ts';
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
  // The host cancels the job when the call is given up.
  return await signingIn(api, (mayAsk) => api.jobs.repeat({ ...repetition, projectId, mayAsk }, { signal }));
}
