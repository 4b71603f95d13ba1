import { setTimeout } from 'node:timers/promises';
import type { Api } from '../../shared/api/contract.ts';
import { isUnderWay, type Job } from '../../shared/domain/job.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { exitCodeOfSignal } from '../platform/shell.ts';
import { describeArms, describeResults, describeStanding } from './compute-text.ts';
import type { CommonFlags } from './flags.ts';
import { connectToHost } from './host-connection.ts';
import { printResult, warn } from './output.ts';

const POLL_MS = 200;
/** Each look at a log is a login on the machine. */
const LOG_INTERVAL_MS = 2000;

/** Prints a job's news and output until it ends, and exits as it did. Leaving does not stop it. */
export async function followJob(submitted: Job, flags: CommonFlags): Promise<void> {
  const { id } = submitted;
  process.once('SIGINT', () => {
    warn(
      `The job goes on. \`benchtop job wait ${id}\` follows it again, and \`benchtop job cancel ${id}\` stops it.`,
    );
    process.exit(exitCodeOfSignal('SIGINT'));
  });
  const narrator = new Narrator(flags.json ? process.stderr : process.stdout);
  let job: Job | undefined;
  while (!job) {
    // A host that has died is started again, and finds the job.
    using connection = await connectToHost(flags);
    job = await narrator.follow(connection.api, submitted).catch((error: unknown) => {
      if (!isHostGone(error)) throw error;
      return undefined;
    });
  }
  const [arm, ...others] = job.arms;
  for (const line of describeResults(job)) warn(line);
  printResult(flags, job, (ended) => (Object.keys(ended.plan.grid).length > 0 ? describeArms(ended) : ''));
  const ownCode = job.state === 'failed' && others.length === 0 ? arm?.exitCode : undefined;
  process.exitCode = job.state === 'completed' ? 0 : ownCode || 1;
}

function isHostGone(error: unknown): boolean {
  return ['connectionLost', 'gatewayHungUp', 'hostUnreachable'].includes(reportOf(error).code);
}

class Narrator {
  readonly #output: NodeJS.WritableStream;
  #said = '';
  #from = 0;
  #logReadAt = 0;

  constructor(output: NodeJS.WritableStream) {
    this.#output = output;
  }

  async follow(api: Api, { id: jobId, projectId }: Job): Promise<Job> {
    for (; ; await setTimeout(POLL_MS)) {
      const job = await api.jobs.get({ projectId, jobId });
      const isOver = !isUnderWay(job);
      const isDue = job.state === 'running' && !job.problem && Date.now() - this.#logReadAt > LOG_INTERVAL_MS;
      if (!isOver) this.#say(job);
      if (job.arms.length === 1 && (isOver || isDue)) await this.#printLog(api, job, isOver);
      if (!isOver) continue;
      this.#say(job);
      return job;
    }
  }

  #say(job: Job): void {
    const news = job.problem ? `${job.problem.message} The job is not given up.` : describeStanding(job);
    if (news !== this.#said) warn(news);
    this.#said = news;
  }

  async #printLog(api: Api, { id: jobId, projectId }: Job, isOver: boolean): Promise<void> {
    try {
      const { text, next } = await api.jobs.log({ projectId, jobId, from: this.#from });
      this.#output.write(text);
      this.#from = next;
    } catch (error) {
      // What keeps the machine from answering shows as the job's own problem.
      if (isOver || isHostGone(error)) throw error;
    }
    this.#logReadAt = Date.now();
  }
}
