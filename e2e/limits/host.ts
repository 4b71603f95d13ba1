import { afterAll, beforeAll, onTestFinished } from 'vitest';
import type { Api } from '../../shared/api/contract.ts';
import { type Cue, Puppet } from '../support/puppet.ts';
import { Sandbox, type Server } from '../support/sandbox.ts';
import { type Files, writeFiles } from '../support/scratch.ts';

/** One `benchtop server` for all the trials of a file, with an agent that they play. */
export class Host {
  sandbox: Sandbox;
  server: Server;
  puppet: Puppet;
  #projects = 0;

  constructor() {
    const stack = new AsyncDisposableStack();
    afterAll(() => stack.disposeAsync());
    beforeAll(async () => {
      this.sandbox = new Sandbox((cleanUp) => stack.defer(cleanUp));
      this.server = await this.sandbox.serve();
      this.puppet = stack.use(await Puppet.join(this.api));
    });
  }

  get api(): Api {
    return this.server.api;
  }

  async project(files: Files = {}): Promise<{ projectId: string; root: string }> {
    const root = this.sandbox.folder(`project-${++this.#projects}`);
    writeFiles(root, files);
    return { projectId: (await this.api.projects.open({ path: root })).id, root };
  }

  /** Starts a turn that lasts until the test ends. `cue` comes once its agent has the message. */
  async startTurn(): Promise<{ sessionId: string; cue: Promise<Cue> }> {
    const { projectId } = await this.project();
    const { id: sessionId } = await this.api.sessions.create({ projectId, agent: 'puppet' });
    const { promise: cue, resolve } = Promise.withResolvers<Cue>();
    this.puppet.play = (given) => new Promise(() => resolve(given));
    onTestFinished(() => this.api.sessions.stop({ sessionId }));
    await this.api.sessions.send({ sessionId, text: 'Go' });
    return { sessionId, cue };
  }
}
