import { expect } from 'vitest';
import type { Rig } from './rig.ts';
import type { Workload } from './worker.ts';

/** Checks what is left after the last fault, and returns how much had been acknowledged. */
export async function account(rig: Rig, workloads: Workload[]): Promise<Record<string, number>> {
  // A new host knows only what is on disk.
  await stopHost(rig);
  await rig.startHost();
  const counts: Record<string, number> = {};
  for (const workload of workloads) {
    for (const [what, count] of Object.entries(await workload.account())) {
      expect(count, `${what} of ${workload.name}`).toBeGreaterThan(0);
      counts[what] = (counts[what] ?? 0) + count;
    }
  }
  await checkRuns(rig);
  expect(await rig.sandbox.json(['verify'])).toMatchObject({ ok: true, problems: [] });

  const { terminals } = rig.host.api;
  for (const { id } of await terminals.list()) await terminals.close({ terminalId: id });
  await stopHost(rig);
  await rig.untilNo('orphaned', () => rig.processes());
  rig.refuseUnhandledRejections();
  return { ...counts, runs: rig.runs.size };
}

async function checkRuns({ host: { api }, projectId, runs }: Rig): Promise<void> {
  expect(runs.size).toBeGreaterThan(0);
  for (const [runId, written] of runs) {
    const { outputs, command } = await api.runs.get({ projectId, runId });
    if (written) {
      expect(
        outputs.map(({ path }) => path),
        command,
      ).toContain(written);
    }
  }
}

async function stopHost({ host }: Rig): Promise<void> {
  host.child.kill();
  expect(await host.finished).toMatchObject({ code: 0 });
}
