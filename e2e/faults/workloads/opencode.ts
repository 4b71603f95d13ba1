import { startModel, useModel } from '../../support/model-setup.ts';
import { bash } from '../../support/scripted-model.ts';
import type { Rig } from '../rig.ts';
import type { Workload } from '../worker.ts';
import { noteRuns } from './chats.ts';
import { Thread } from './thread.ts';

/** The real OpenCode, whose commands go through its hooks and the sandbox. */
export async function opencode(rig: Rig): Promise<Workload> {
  const model = await startModel();
  await useModel(rig.host.api, model);
  const announce = () => {
    rig.moments.emit("opencode's command");
    return 'It ran.';
  };
  model.on('Count', { ...bash('seq 1000 | tee counted.txt'), say: announce }, { say: 'Counted.' });
  const thread = await Thread.open(rig, 'opencode', 'opencode');
  return {
    name: 'opencode',
    restMs: 2000,
    async step(number) {
      await thread.send(`Count, for time ${number}`, { unattended: true });
      await thread.settle();
    },
    account: async () => ({ messages: await thread.account(), agentCommands: noteRuns(rig, thread) }),
  };
}
