import type { Run } from '../../../shared/domain/run.ts';
import type { Rig } from '../rig.ts';
import { setback, type Workload } from '../worker.ts';

/** `benchtop record`, which needs no host and shares the ledger with it. */
export function record(rig: Rig): Workload {
  let count = 0;
  return {
    name: 'record',
    restMs: 700,
    async step(number) {
      const file = `recorded-${number % 3}.txt`;
      const command = `echo started; seq ${number} 3000 > ${file}`;
      const { child, finished } = rig.sandbox.start(['--json', 'record', '--', 'sh', '-c', command]);
      child.stdout.once('data', () => rig.moments.emit('record'));
      const { code, stdout, stderr } = await finished;
      if (!stdout.startsWith('started\n')) throw new Error(`the command did not run: ${stdout}${stderr}`);
      const run: Run = JSON.parse(stdout.slice('started\n'.length));
      const failure = run.blindSpots.find((spot) => spot.code === 'recordingFailed');
      if (failure) throw setback(failure);
      rig.runs.set(run.id, code === 0 ? file : undefined);
      count += 1;
      if (code !== 0) throw setback({ code: 'commandFailed', message: stderr });
    },
    account: async () => ({ recordedCommands: count }),
  };
}
