import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import type { Project } from '../../shared/domain/project.ts';
import { api } from '../host/connection.ts';
import { bridge } from '../host/native.ts';
import { queries, queryClient } from '../host/queries.ts';
import { updateLayout, useLayout } from '../layout/store.ts';

interface ProjectDialogs {
  picker: { path?: string; failure?: unknown } | null;
  /** The project whose trust a person asked to review. */
  reviewing: string | null;
}

export const useProjectDialogs = create<ProjectDialogs>(() => ({ picker: null, reviewing: null }));

function activeAmong(projects: Project[] | undefined, activeId: string | null): Project | undefined {
  return projects?.find(({ id }) => id === activeId) ?? projects?.[0];
}

export function useActiveProject(): Project | undefined {
  const activeId = useLayout(({ layout }) => layout.activeProject);
  return activeAmong(useQuery(queries.projects.list.queryOptions()).data, activeId);
}

/** The one that the sidebar shows. */
export function activeProject(): Project | undefined {
  const projects = queryClient.getQueryData(queries.projects.list.queryKey());
  return activeAmong(projects, useLayout.getState().layout.activeProject);
}

export function refreshProjects(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: queries.projects.list.key() });
}

export async function activateProject({ id }: { id: string }): Promise<void> {
  updateLayout({ activeProject: id });
  await refreshProjects();
}

export async function openFolder(path: string): Promise<void> {
  await activateProject(await api.projects.open({ path }));
  useProjectDialogs.setState({ picker: null });
}

/** Uses the system's dialog where there is one. If the host refuses that folder, our own picker says why. */
export async function chooseFolder(): Promise<void> {
  if (!bridge) return useProjectDialogs.setState({ picker: {} });
  const path = await bridge.chooseFolder();
  if (path === null) return;
  await openFolder(path).catch((failure: unknown) =>
    useProjectDialogs.setState({ picker: { path, failure } }),
  );
}
