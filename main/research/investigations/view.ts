import { z } from 'zod';
import type { InvestigationView, IterationWork } from '../../../shared/domain/investigation.ts';
import type { Turn } from '../../../shared/domain/transcript.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { parseJson } from '../../store/json.ts';
import { withLibrary } from '../records/sources.ts';
import type { Dossier, Stored } from './dossier.ts';
import { gradeTests, knowledgeOf, withResearch } from './knowledge.ts';
import { runsOf } from './runs.ts';
import { asItStands } from './summaries.ts';

const Query = z.object({ query: z.string() });

export async function viewOf(dossier: Dossier): Promise<InvestigationView> {
  const { services, root, investigationId } = dossier;
  const stored = asItStands(dossier, dossier.read());
  const { sources, ...recorded } = await withResearch(dossier, (research) => {
    const knowledge = knowledgeOf(research, investigationId);
    const { hypotheses, findings } = knowledge;
    const quoted = new Set(findings.flatMap(({ quotes }) => quotes.map(({ source }) => source)));
    const cited = [...quoted].flatMap((id) => research.find('source', id) ?? []);
    return { hypotheses, findings, tests: gradeTests(research, stored, knowledge), sources: cited };
  });
  const library = sources.length > 0 ? await services.libraries.of(root) : undefined;
  return {
    ...stored,
    ...recorded,
    workedMs: stored.workedMs + timeInTurn(dossier, stored),
    sources: library ? sources.map((each) => withLibrary(library.shelf, each)) : [],
  };
}

/** A turn's time is stored only when it ends. */
function timeInTurn({ services: { turns } }: Dossier, { currentTurn }: Stored): number {
  if (!currentTurn || !turns.isWorking(currentTurn.sessionId)) return 0;
  const start = turns.transcript(currentTurn.sessionId).startOf(currentTurn.turnId);
  return start ? Date.now() - Date.parse(start.time) : 0;
}

export async function workOf(dossier: Dossier, number: number): Promise<IterationWork> {
  const { provenance, store, turns } = dossier.services;
  const iteration = dossier.read().iterations[number - 1];
  if (!iteration) throw new Problem('recordUnknown', { kind: 'iteration', id: number });
  const runs = await provenance.inFolder(dossier.root, ({ index }) => runsOf(index, [iteration]));
  const searches = iteration.turns
    .filter(({ sessionId }) => store.find(sessionId))
    .flatMap(({ sessionId, turnId }) => turns.transcript(sessionId).turns.filter(({ id }) => id === turnId))
    .flatMap(searchesIn);
  return {
    runs,
    searches: [...new Set(searches)],
  };
}

function searchesIn({ items }: Turn): string[] {
  return items.flatMap((item) =>
    item.type === 'tool' && item.call.title.includes('literature_search')
      ? (Query.safeParse(parseJson(item.call.input ?? '')).data?.query ?? [])
      : [],
  );
}
