import { onTestFinished } from 'vitest';
import { Cluster } from '../../support/cluster.ts';
import { chapter } from '../chapter.ts';
import type { Stage } from '../stage.ts';

const TRAIN = `[ "$1 $2" = "0.1 3" ] && { echo 'The loss diverged.'; exit 9; }
echo model > "model-$1-$2.txt"; echo "loss=$1$2 accuracy=0.9$2"`;

async function draft(stage: Stage): Promise<void> {
  await stage.view('compute');
  await stage.press('New job');
  await stage.page.getByLabel('Command', { exact: true }).fill('bash train.sh {rate} {seed}');
  await stage.page.getByLabel('For a sweep').fill('rate = 0.1, 0.01\nseed = 1, 2, 3');
}

export const compute = chapter({
  name: 'remote compute',
  needs: ['ssh'],
  async prepare(stage) {
    const cluster = await Cluster.start();
    onTestFinished(() => cluster[Symbol.asyncDispose]());
    const { sshConfig } = cluster;
    await stage.api.machines.add({ host: 'lab', backend: 'ssh', sshConfig, intervalSeconds: 0.3 });
    stage.sandbox.write({ 'train.sh': TRAIN });
    await stage.openProject('Training');
  },
  scenes: {
    'compute-form': draft,
    'compute-plan': (stage) =>
      draft(stage)
        .then(() => stage.press('See the plan'))
        .then(() => stage.sees('Approve and run')),
    async 'compute-sweep'(stage) {
      await draft(stage);
      await stage.press('See the plan', 'Approve and run');
      await stage.sees('Retry the arm');
      await stage.sees('The loss diverged.');
    },
    compute: (stage) => stage.view('compute').then(() => stage.sees('Check again')),
    'compute-add': (stage) => stage.view('compute').then(() => stage.press('Add a machine')),
  },
});
