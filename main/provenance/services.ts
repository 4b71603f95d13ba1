import type { Trace } from '../../shared/domain/trace.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Logger } from '../host/logger.ts';
import type { Environment } from '../platform/environment.ts';
import type { ProjectRegistry } from '../projects/project-registry.ts';
import { ReplayService } from '../replay/replay-service.ts';
import { HostRecorder } from '../runs/host-recorder.ts';
import { withRecords } from '../runs/recovery.ts';
import type { ProjectRecords } from './store/project-records.ts';
import { traceFile } from './trace.ts';

interface Dependencies {
  stateDir: string;
  environment: Promise<Environment>;
  logger: Logger;
  changes: ChangeFeed;
  projects: ProjectRegistry;
}

type Work<Result> = (records: ProjectRecords) => Result | Promise<Result>;

export interface Provenance {
  /** `file` is absolute, or relative to the project. */
  trace(root: string, file: string): Promise<Trace>;
  /** Opens a project's records for one piece of work, such as `staleResults`. */
  inFolder<Result>(root: string, work: Work<Result>): Promise<Result>;
  inProject<Result>(projectId: string, work: Work<Result>): Promise<Result>;
  /** Tells clients that a project's records and files have changed. */
  announce(root: string): void;
}

export interface ProvenanceServices {
  recorder: HostRecorder;
  provenance: Provenance;
  replays: ReplayService;
}

export function createProvenanceServices(
  dependencies: Dependencies,
  owner: AsyncDisposableStack,
): ProvenanceServices {
  const { stateDir, logger, changes, projects } = dependencies;
  const announce = (root: string): void => {
    const projectId = projects.list().find(({ path }) => path === root)?.id;
    changes.announce('provenance', projectId);
    changes.announce('files', projectId);
  };
  const knownRoots = (): string[] =>
    projects
      .list()
      .filter(({ available }) => available)
      .map(({ path }) => path);
  return {
    recorder: owner.use(new HostRecorder({ stateDir, logger, knownRoots, onRecorded: announce })),
    replays: owner.use(new ReplayService(dependencies)),
    provenance: {
      trace: (root, file) => withRecords({ root, stateDir }, (records) => traceFile(records, file)),
      inFolder: (root, work) => withRecords({ root, stateDir }, work),
      inProject: (projectId, work) => withRecords({ root: projects.rootOf(projectId), stateDir }, work),
      announce,
    },
  };
}
