import { setImmediate } from 'node:timers/promises';
import { expect } from 'vitest';
import { LiteratureSourceId } from '../../../shared/domain/source.ts';
import type { Cue, Puppet } from '../../support/puppet.ts';
import type { Rig } from '../rig.ts';
import { setback, type Workload } from '../worker.ts';

const NARRATIVE = { answer: 'Yes.', interpretation: 'It holds.', limitations: [], followUps: [] };

/** An investigation is always in mid-turn, and each step lets it finish an iteration. A failed one is retried. */
export async function investigation(rig: Rig, puppet: Puppet): Promise<Workload> {
  const { projectId } = rig;
  // The reviewer of a report would go online.
  for (const sourceId of LiteratureSourceId.options) {
    await rig.host.api.sources.change({ sourceId, on: false });
  }
  const stated: string[] = [];
  const refusals: string[] = [];
  let [series, ideas] = [1, 0];
  let gate = Promise.withResolvers<void>();
  const idOf = (number: number) => `inv_faults${number}`;

  async function iterate({ call, pid }: Cue): Promise<void> {
    await gate.promise;
    gate = Promise.withResolvers();
    const statement = `Idea ${++ideas}`;
    const added = await call('hypothesis_add', { statement });
    if (!added.refused) stated.push(statement);
    rig.moments.emit("investigation's agent", pid);
    await setImmediate();
    const summarised = await call('investigation_summarise', { headline: statement, summary: 'Did it.' });
    refusals.push(
      ...[added, summarised].flatMap(({ refused }) => (refused ? [JSON.stringify(refused)] : [])),
    );
  }

  const { play } = puppet;
  puppet.play = async (cue) => {
    if (/To (chat|queue):/.test(cue.prompt)) return play(cue);
    if (cue.prompt.includes('Plan an investigation')) return { say: 'Think.' };
    await (cue.prompt.includes('investigation_report')
      ? cue.call('investigation_report', NARRATIVE)
      : iterate(cue));
  };

  return {
    name: 'investigation',
    restMs: 500,
    async step() {
      const { investigations } = await rig.api();
      const reference = { projectId, investigationId: idOf(series) };
      const wish = { question: 'Why?', agent: 'puppet', confirmed: true, maxIterations: 100 };
      await investigations.start({ projectId, id: reference.investigationId, ...wish });
      const done = ({ iterations }) => iterations.filter(({ state }) => state === 'done').length;
      const before = await investigations.get(reference);
      if (before.state === 'failed') await investigations.retry(reference);
      rig.moments.emit('investigation');
      await rig.until('another iteration', async () => {
        const view = await investigations.get(reference);
        if (refusals.length > 0) throw setback({ code: 'refused', message: refusals.splice(0).join('\n') });
        if (view.state === 'failed') throw setback(view.problem);
        if (view.state === 'completed') series += 1;
        if (view.state === 'completed' || done(view) > done(before)) return true;
        gate.resolve();
        return false;
      });
    },
    async account() {
      const { investigations } = rig.host.api;
      const kept = new Set<string>();
      for (const { id } of await investigations.list({ projectId })) {
        const { hypotheses } = await investigations.get({ projectId, investigationId: id });
        for (const { statement } of hypotheses) kept.add(statement);
      }
      expect(stated.filter((statement) => !kept.has(statement))).toEqual([]);
      return { hypotheses: stated.length };
    },
  };
}
