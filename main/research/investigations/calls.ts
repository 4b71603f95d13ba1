import type { Maker } from '../../../shared/domain/research.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { ToolCaller } from '../../turns/tool-caller.ts';
import { nameOfKind } from '../records/links.ts';
import type { ResearchRecords } from '../records/research-records.ts';
import type { Services } from '../../host/services.ts';
import { Dossier, type Stored, withRemarks } from './dossier.ts';
import { takeFeedback } from './iteration.ts';
import { type Labelled, labelled, type LabelledKind, withResearch } from './knowledge.ts';

/** What one call of an investigator's tool works with. */
export interface Call {
  dossier: Dossier;
  stored: Stored;
  research: ResearchRecords;
  by: Maker;
  /** For each record that it makes. */
  mark: { investigation: string; iteration: number };
}

export type Stage = 'running' | 'writing_report';

/** Only the turn that the loop is waiting for may record. A refusal is kept for the timeline, and feedback goes back. */
export async function serveCall(
  services: Services,
  { turn, actor }: ToolCaller,
  stage: Stage,
  work: (call: Call) => object | Promise<object>,
): Promise<object> {
  const { id, projectId, session } = turn.request;
  if (!session.investigation) throw new Problem('toolOutOfStage');
  const dossier = new Dossier(services, { projectId, investigationId: session.investigation });
  await turn.commands.recorded();
  const stored = dossier.read();
  if (stored.currentTurn?.turnId !== id || stored.state !== stage) throw new Problem('toolOutOfStage');
  const mark = { investigation: stored.id, iteration: stored.iterations.length };
  try {
    const result = await withResearch(dossier, (research) =>
      work({ dossier, stored, research, mark, by: { kind: 'agent', ...actor } }),
    );
    // After the summary it is too late to act on feedback, which then keeps for the next iteration.
    const isAtWork = stage === 'running' && !dossier.read().iterations.at(-1)?.isSummarised;
    const userFeedback = isAtWork ? takeFeedback(dossier) : [];
    return userFeedback.length > 0 ? { ...result, userFeedback } : result;
  } catch (error) {
    if (error instanceof Problem && stage === 'running') {
      dossier.updateIteration((last) => void (last.refusals = withRemarks(last.refusals, error.report)));
    }
    throw error;
  }
}

/** By label or by id. */
export function recordsNamed<Kind extends LabelledKind>(
  { research, stored }: Call,
  kind: Kind,
  names: (string | undefined)[],
): Labelled<Kind>[] {
  const given = [...new Set(names.flatMap((name) => name?.trim().toLowerCase() || []))];
  const all = given.length > 0 ? labelled(research, stored.id, kind) : [];
  return given.map((name) => {
    const record = all.find(({ id, label }) => label.toLowerCase() === name || id === name);
    if (!record) throw new Problem('labelUnknown', { kind: nameOfKind(kind), label: name.toUpperCase() });
    return record;
  });
}
