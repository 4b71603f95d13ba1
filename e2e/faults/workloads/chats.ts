import { setImmediate } from 'node:timers/promises';
import type { Puppet } from '../../support/puppet.ts';
import type { Rig } from '../rig.ts';
import type { Workload } from '../worker.ts';
import { filler } from './filler.ts';
import { Thread } from './thread.ts';

/** Has the puppet answer the messages that are addressed to `name`. */
function answer(rig: Rig, puppet: Puppet, name: string, ready: () => unknown = () => {}): void {
  const { play } = puppet;
  puppet.play = async (cue) => {
    if (!cue.prompt.includes(`To ${name}:`)) return play(cue);
    rig.moments.emit(`${name}'s agent`, cue.pid);
    await Promise.all([setImmediate(), ready()]);
    return { say: filler(cue.prompt.length) };
  };
}

export async function chat(rig: Rig, puppet: Puppet): Promise<Workload> {
  const thread = await Thread.open(rig, 'chat');
  answer(rig, puppet, 'chat');
  return {
    name: 'chat',
    restMs: 200,
    async step(number) {
      await thread.send(`To chat: ${filler(number)}`);
      await thread.settle();
    },
    account: async () => ({ messages: await thread.account() }),
  };
}

/** The agent answers only when all three messages are sent, so two of them wait in the queue. */
export async function queue(rig: Rig, puppet: Puppet): Promise<Workload> {
  const thread = await Thread.open(rig, 'queue');
  let sending: Promise<unknown>;
  answer(rig, puppet, 'queue', () => Promise.allSettled([sending]));
  const sendThree = async (number: number) => {
    for (const part of [0, 1, 2]) await thread.send(`To queue: ${filler(3 * number + part)}`);
  };
  return {
    name: 'queue',
    restMs: 400,
    async step(number) {
      await thread.settle();
      await (sending = sendThree(number));
      await thread.settle();
    },
    account: async () => ({ messages: await thread.account(), queued: thread.queuedCount }),
  };
}

/** Commands that a person types into a chat, which the host runs and records. */
export async function commands(rig: Rig): Promise<Workload> {
  const thread = await Thread.open(rig, 'commands');
  return {
    name: 'commands',
    restMs: 400,
    async step(number) {
      await thread.send(`seq ${number} 2000 | tee typed.txt`, { shell: true });
      await thread.settle();
    },
    account: async () => ({ messages: await thread.account(), typedCommands: noteRuns(rig, thread) }),
  };
}

export function noteRuns(rig: Rig, { heard }: Thread): number {
  const recorded = heard.filter((event) => event.type === 'run_recorded');
  for (const { run } of recorded) rig.runs.set(run.id, undefined);
  return recorded.length;
}
