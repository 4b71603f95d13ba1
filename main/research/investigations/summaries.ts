import { type InvestigationSummary, isOver } from '../../../shared/domain/investigation.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Services } from '../../host/services.ts';
import { Dossier, investigationIds, type Stored } from './dossier.ts';

/** One that came with a sync or an import may say that it is under way, but nothing here is running it. */
export function asItStands(dossier: Dossier, stored: Stored): Stored {
  const { investigations } = dossier.services;
  const unsaved = investigations.unsavedFailureOf(dossier);
  if (isOver(stored) || (!unsaved && investigations.holds(dossier))) return stored;
  const problem = unsaved ?? new Problem('investigationNotHere').report;
  return { ...stored, state: 'failed', problem, currentTurn: null, continuesAt: null };
}

/** Newest first. One that cannot be read does not hide the others, and asking for it gives the reason. */
export function listInvestigations(services: Services, projectId: string): InvestigationSummary[] {
  const listed = investigationIds(services.projects.rootOf(projectId)).flatMap((investigationId) => {
    try {
      const dossier = new Dossier(services, { projectId, investigationId });
      const { title, question, state, report, iterations, maxIterations, createdAt } = asItStands(
        dossier,
        dossier.read(),
      );
      const iterationCount = iterations.length;
      return [
        { id: investigationId, title, question, state, report, iterationCount, maxIterations, createdAt },
      ];
    } catch (error) {
      services.logger.warn({ err: error }, 'an investigation cannot be read');
      return [];
    }
  });
  return listed.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}
