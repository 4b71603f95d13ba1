import { afterAll, beforeAll, onTestFinished } from 'vitest';
import type { Conversation } from '../support/conversation.ts';
import { type Cue, Puppet } from '../support/puppet.ts';
import { refIn } from '../support/references.ts';
import { findChromium } from '../support/requirements.ts';
import { sharedWorkbench } from '../support/workbench.ts';

export interface Agent {
  chat: Conversation;
  /** Calls `browser_<verb>`. */
  use: (verb: string, input?: object) => ReturnType<Cue['call']>;
  ref: (words: string) => Promise<string>;
  listTools: Cue['listTools'];
}

/** A host whose agents are played by the test, each in a turn that lasts until the test ends. */
export function browsingWorkbench() {
  const bench = sharedWorkbench();
  let puppet: Puppet;
  beforeAll(async () => void (puppet = await Puppet.join(bench.server.api)));
  afterAll(() => puppet[Symbol.asyncDispose]());

  const set = (settings: object) =>
    bench.server.api.settings.update({
      approval: 'full',
      browserMode: 'private',
      browserPath: findChromium(),
      browserWaitSeconds: 60,
      browserIdleSeconds: 900,
      ...settings,
    });

  const agent = async (): Promise<Agent> => {
    const [cued, done] = [Promise.withResolvers<Cue>(), Promise.withResolvers<void>()];
    puppet.play = (cue) => (cued.resolve(cue), done.promise);
    const chat = await bench.chat(undefined, { agent: 'puppet' });
    await chat.send('Browse');
    onTestFinished(async () => {
      done.resolve();
      await chat.finished();
      await chat.api.browser.close({ projectId: chat.projectId, owner: chat.sessionId });
    });
    const { call, listTools } = await cued.promise;
    const use = (verb: string, input = {}) => call(`browser_${verb}`, input);
    return { chat, use, listTools, ref: async (words) => refIn((await use('snapshot')).text, words) };
  };
  return { bench, set, agent };
}
