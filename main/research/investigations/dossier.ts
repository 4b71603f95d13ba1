import { readdirSync } from 'node:fs';
import { z } from 'zod';
import { Id, ProjectPath, Sha256 } from '../../../shared/domain/common.ts';
import { Investigation } from '../../../shared/domain/investigation.ts';
import { Problem, type ProblemReport } from '../../../shared/problems/problem.ts';
import type { Services } from '../../host/services.ts';
import { ifReachable } from '../../platform/file-errors.ts';
import { recordsPath } from '../../projects/project-folder.ts';
import { readDocument, writeDocument } from '../../store/document.ts';
import type { Place } from './docket.ts';

const MAX_REMARKS = 20;

export const Stored = Investigation.extend({
  /** What the agent is told of the data before it has looked. */
  outline: z.string(),
  dataVersions: z.array(z.object({ path: ProjectPath, sha256: Sha256 })),
  /** The report was asked for after a failure, so it is made even if the agent fails again. */
  reportsRegardless: z.boolean().optional(),
}).loose();
export type Stored = z.infer<typeof Stored>;

const FORMAT = { version: 1, schema: Stored };

export function investigationFile(root: string, id: string): string {
  return recordsPath(root, 'investigations', `${id}.json`);
}

export function investigationIds(root: string): string[] {
  const names = ifReachable(() => readdirSync(recordsPath(root, 'investigations'))) ?? [];
  return names.flatMap((name) => Id.safeParse(/^(.+)\.json$/.exec(name)?.[1]).data ?? []);
}

/** The last few, each once. */
export function withRemarks(earlier: ProblemReport[], ...added: ProblemReport[]): ProblemReport[] {
  return [...new Map([...earlier, ...added].map((each) => [each.message, each])).values()].slice(
    -MAX_REMARKS,
  );
}

/** One investigation's file. The loop, the agent's tools and a person all change it, so it is read each time. */
export class Dossier implements Place {
  readonly services: Services;
  readonly projectId: string;
  readonly investigationId: string;
  readonly root: string;

  constructor(services: Services, { projectId, investigationId }: Place) {
    this.services = services;
    this.projectId = projectId;
    this.investigationId = investigationId;
    this.root = services.projects.rootOf(projectId);
  }

  find(): Stored | undefined {
    return readDocument(investigationFile(this.root, this.investigationId), FORMAT);
  }

  read(): Stored {
    const stored = this.find();
    if (!stored) throw new Problem('investigationUnknown', { id: this.investigationId });
    return stored;
  }

  save(stored: Stored): Stored {
    writeDocument(investigationFile(this.root, this.investigationId), FORMAT, stored);
    this.services.changes.announce('investigations', this.projectId);
    return stored;
  }

  update(change: Partial<Stored> | ((stored: Stored) => void)): Stored {
    const stored = this.read();
    if (typeof change === 'function') change(stored);
    else Object.assign(stored, change);
    return this.save(stored);
  }

  /** Changes the last iteration, if there is one. */
  updateIteration(change: (iteration: Stored['iterations'][number], stored: Stored) => void): Stored {
    return this.update((stored) => {
      const iteration = stored.iterations.at(-1);
      if (iteration) change(iteration, stored);
    });
  }

  note(problem: Problem): void {
    this.update((stored) => void (stored.notes = withRemarks(stored.notes, problem.report)));
  }
}
