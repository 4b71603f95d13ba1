import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import type { Api } from '../../shared/api/contract.ts';
import { isUnderWay, type Job } from '../../shared/domain/job.ts';
import { Cluster } from './cluster.ts';
import { Sandbox, type Server } from './sandbox.ts';
import { type Files, writeFiles } from './scratch.ts';

/** One machine called `lab`, and one host, for all the tests of a file. */
export class Lab {
  cluster: Cluster;
  sandbox: Sandbox;
  server: Server;
  #projects = 0;

  constructor(backend: 'ssh' | 'slurm') {
    const stack = new AsyncDisposableStack();
    afterAll(() => stack.disposeAsync());
    beforeAll(async () => {
      this.sandbox = new Sandbox((cleanUp) => stack.defer(cleanUp));
      [this.cluster, this.server] = await Promise.all([
        Cluster.start({ slurm: backend === 'slurm' }),
        this.sandbox.serve(),
      ]);
      stack.use(this.cluster);
      await this.api.machines.add({
        host: 'lab',
        backend,
        sshConfig: this.cluster.sshConfig,
        intervalSeconds: 0.3,
      });
    });
  }

  get api(): Api {
    return this.server.api;
  }

  async killHost(): Promise<void> {
    this.server.child.kill('SIGKILL');
    await this.server.finished;
  }

  async startHost(): Promise<void> {
    this.server = await this.sandbox.serve();
  }

  async project(files: Record<string, string | Uint8Array> = {}): Promise<LabProject> {
    const root = this.sandbox.folder(`project ${++this.#projects}`);
    const project = new LabProject(this, root, (await this.api.projects.open({ path: root })).id);
    project.write(files);
    return project;
  }
}

export class LabProject {
  readonly lab: Lab;
  readonly root: string;
  readonly projectId: string;

  constructor(lab: Lab, root: string, projectId: string) {
    this.lab = lab;
    this.root = root;
    this.projectId = projectId;
  }

  write(files: Files): void {
    writeFiles(this.root, files);
  }

  read(name: string): string {
    return readFileSync(path.join(this.root, name), 'utf8');
  }

  cli(...args: string[]) {
    return this.lab.sandbox.run(args, { cwd: this.root });
  }

  json(...args: string[]) {
    return this.lab.sandbox.json(args, { cwd: this.root });
  }

  async submit(command: string | string[], more = {}): Promise<Job> {
    const request = { projectId: this.projectId, machine: 'lab', command, ...more };
    const { digest } = await this.lab.api.jobs.plan(request);
    return this.lab.api.jobs.submit({ ...request, approved: digest });
  }

  get({ id }: { id: string }): Promise<Job> {
    return this.lab.api.jobs.get({ projectId: this.projectId, jobId: id });
  }

  async log({ id }: { id: string }): Promise<string> {
    return (await this.lab.api.jobs.log({ projectId: this.projectId, jobId: id })).text;
  }

  async logShows(job: { id: string }, text: string): Promise<void> {
    await expect.poll(() => this.log(job), { interval: 200 }).toContain(text);
  }

  async ended(job: { id: string }, timeout = 60_000): Promise<Job> {
    await expect.poll(() => this.get(job), { timeout }).not.toSatisfy(isUnderWay);
    return this.get(job);
  }

  async run(command: string | string[], more = {}): Promise<Job> {
    return this.ended(await this.submit(command, more));
  }

  /** A line of shell that waits, and the way to end its wait. */
  gate(): { wait: string; open: () => void } {
    const file = this.lab.cluster.file(`gate-${this.projectId}`);
    return {
      wait: `echo waiting; until [ -e ${file} ]; do sleep 0.1; done`,
      open: () => writeFileSync(file, ''),
    };
  }
}
