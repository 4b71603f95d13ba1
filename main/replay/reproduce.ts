import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { newId } from '../../shared/domain/common.ts';
import type { JobPlan } from '../../shared/domain/job.ts';
import { type ReproducedOutput, type Reproduction, Verdict } from '../../shared/domain/reproduction.ts';
import type { Run, RunOutput } from '../../shared/domain/run.ts';
import { Problem, reportOf } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { hashFile } from '../provenance/store/objects.ts';
import { machineId } from '../provenance/store/machine.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { versionKey } from '../provenance/store/records.ts';
import { KeepBudget } from '../runs/keep-budget.ts';
import { type Repetition, runConfined, type Stage } from './confined-run.ts';
import { compareBytes, MAX_COMPARED_BYTES } from './equivalence/compare.ts';
import type { Leeway } from './equivalence/leeway.ts';
import { buildFresh, type Fresh } from './fresh/build.ts';
import { briefly, distinct } from './plan.ts';
import type { Progress } from './progress.ts';
import { type Dispatch, runRemotely } from './remote-steps.ts';
import { bytesOf, type Chain } from './reproduce-plan.ts';
import { Scratch } from './scratch.ts';
import { Stagehand } from './staging.ts';
import { versionChanges } from './version-changes.ts';

const STORED_LOG_LENGTH = 8000;

export interface ReproduceOptions {
  environment: Environment;
  network: boolean;
  tolerance: number;
  dispatch: Dispatch;
}

/** Runs a chain again in a scratch folder, compares what it makes with the record, and stores the verdict. */
export async function reproduce(
  records: ProjectRecords,
  chain: Chain,
  options: ReproduceOptions,
  progress: Progress,
): Promise<Reproduction> {
  await using scratch = new Scratch(records.root, chain.sandbox);
  const attempt = new Attempt({ ...options, records, scratch, sandbox: chain.sandbox, progress }, chain);
  return await attempt.run();
}

class Attempt {
  readonly #stage: Stage & ReproduceOptions;
  readonly #chain: Chain;
  readonly #runs: Run[];
  readonly #stagehand: Stagehand;
  readonly #budget: KeepBudget;
  /** The recorded versions that later steps read. */
  readonly #passedOn: Set<string>;
  readonly #result: Reproduction;

  constructor(stage: Stage & ReproduceOptions, chain: Chain) {
    const { tolerance } = stage;
    const { goal, steps, sandbox, edited } = chain;
    const now = new Date().toISOString();
    this.#stage = stage;
    this.#chain = chain;
    this.#runs = steps.map(({ run }) => run);
    this.#stagehand = new Stagehand(stage);
    this.#budget = new KeepBudget(stage.records);
    this.#passedOn = new Set(
      steps.flatMap(({ links }) => links.filter(({ maker }) => maker).map(({ input }) => versionKey(input))),
    );
    this.#result = {
      id: newId('rep'),
      path: goal.path,
      sha256: goal.sha256,
      verdict: 'identical',
      startedAt: now,
      endedAt: now,
      machine: { id: machineId(stage.records.stateDir), name: hostname() },
      sandbox: sandbox?.kind ?? null,
      network: stage.network || !sandbox,
      tolerance,
      runs: this.#runs.map(({ id }) => id),
      outputs: [],
      changedVersions: [],
      notes: edited ? [new Problem('presentFileDiffers', { path: goal.path }).report] : [],
      log: '',
    };
  }

  async run(): Promise<Reproduction> {
    const { records, progress } = this.#stage;
    const freshFor = await this.#install();
    await this.#stagehand.setUp(this.#runs);
    for (const [position, run] of this.#runs.entries()) {
      progress.signal.throwIfAborted();
      progress.step(position, 'running');
      await this.#stagehand.prepare(run);
      const fresh = freshFor.get(run.id);
      const repetition = await this.#repeat(run, this.#chain.plan.steps[position]?.job, fresh);
      progress.signal.throwIfAborted();
      for (const path of fresh?.strangersIn(repetition.environment) ?? []) {
        this.#note(new Problem('freshBypassed', { command: briefly(run), path }));
      }
      const unmade = await this.#judge(run, repetition);
      progress.step(position, unmade.length > 0 ? 'failed' : 'done');
      // A download that fails offline need not hide whether the analysis after it holds.
      if (!unmade.every(({ recorded }) => records.objects.has(recorded))) break;
      for (const { path } of run === this.#runs.at(-1) ? [] : unmade) {
        this.#note(new Problem('recordedVersionUsed', { path }));
      }
    }
    return this.#store();
  }

  async #repeat(run: Run, job: JobPlan | undefined, fresh: Fresh | undefined): Promise<Repetition> {
    const { dispatch, progress, scratch } = this.#stage;
    const about = { command: briefly(run), name: run.remote?.machine ?? '' };
    if (!job) {
      if (run.remote) this.#note(new Problem('stepRanHere', about));
      return runConfined(this.#stage, run, fresh);
    }
    this.#note(new Problem('stepRanThere', about));
    const place = { folder: scratch.project, sources: await this.#stagehand.sourcesOf(run) };
    const { environment, ...ending } = await runRemotely(dispatch, { run: run.id, job }, progress, place);
    if (!environment) throw new Error('the job of a reproduction has no environment');
    return { ...ending, environment, traced: false };
  }

  /** Returns the fresh environment of each run that is to have one. */
  async #install(): Promise<Map<string, Fresh>> {
    const { environments = [], notes = [] } = this.#chain.plan.fresh ?? {};
    const freshFor = new Map<string, Fresh>();
    this.#result.notes.push(...notes);
    for (const [position, planned] of environments.entries()) {
      const fresh = await buildFresh(this.#stage, planned, `environment-${position + 1}`);
      for (const note of fresh.notes) this.#note(note);
      for (const run of planned.runs) freshFor.set(run, fresh);
      this.#result.freshEnvironment = true;
    }
    return freshFor;
  }

  /** Returns the needed outputs that the step failed to make. */
  async #judge(run: Run, repetition: Repetition): Promise<ReproducedOutput[]> {
    const { exitCode, log } = repetition;
    const result = this.#result;
    const unmade: ReproducedOutput[] = [];
    const command = briefly(run);
    // A command may fail after its work is done, as when the sandbox stops a closing `git push`.
    const endedBadly = exitCode !== 0 && exitCode !== run.exitCode;
    if (endedBadly) {
      this.#note(
        new Problem('stepEndedDifferently', { command, code: exitCode, recorded: run.exitCode ?? '?' }),
      );
    }
    for (const recorded of run.outputs) {
      const output = await this.#compare(recorded);
      if (endedBadly && output.verdict === 'different') output.verdict = 'failed';
      result.outputs.push(output);
      if (!output.needed) continue;
      if (!output.sha256) this.#note(new Problem('outputNotMade', { command, path: output.path }));
      result.verdict = worse(result.verdict, output.verdict);
      const made = this.#stage.scratch.find(output.path);
      if (output.verdict === 'failed' || !made) unmade.push(output);
      else if (this.#passedOn.has(versionKey(recorded))) await this.#stagehand.hold(recorded, made);
    }
    if (unmade.length > 0 || (endedBadly && !result.log)) result.log = log.slice(-STORED_LOG_LENGTH);
    if (run.outsideReads?.length) {
      this.#note(new Problem('readOutsideProject', { paths: run.outsideReads.join(', ') }));
    }
    this.#compareVersions(run, repetition, endedBadly);
    return unmade;
  }

  #compareVersions(run: Run, { environment, traced }: Repetition, endedBadly: boolean): void {
    const result = this.#result;
    const watchedAlike = traced === run.observers.includes('strace');
    if (!traced && !run.remote) this.#note(new Problem('packagesNotSeen'));
    if (!run.environment) return;
    const changes = versionChanges(run.environment, environment, watchedAlike && !endedBadly);
    const known = new Set(result.changedVersions.map((change) => JSON.stringify(change)));
    result.changedVersions.push(...changes.filter((change) => !known.has(JSON.stringify(change))));
  }

  async #compare(recorded: RunOutput): Promise<ReproducedOutput> {
    const { records, scratch } = this.#stage;
    const { path } = recorded;
    const needed =
      this.#passedOn.has(versionKey(recorded)) || versionKey(recorded) === versionKey(this.#chain.goal);
    const output = { path, recorded: recorded.sha256, needed, allowances: [] };
    const made = scratch.find(path);
    if (!made) return { ...output, sha256: null, verdict: 'failed' };
    const sha256 = await hashFile(made);
    if (sha256 === recorded.sha256) return { ...output, sha256, verdict: 'identical' };

    const { size } = statSync(made);
    const kept = await this.#budget.keepCopy(path, made, size);
    const original =
      Math.max(size, recorded.size) <= MAX_COMPARED_BYTES && (await bytesOf(records, recorded));
    if (!original) {
      if (needed) this.#note(new Problem('comparedByHash', { path }));
      return { ...output, sha256, verdict: 'different' };
    }
    const { difference, ...comparison } = compareBytes(
      await readFile(original),
      await readFile(made),
      this.#leeway(),
    );
    // A line of a restricted file must not enter the ledger.
    return { ...output, sha256, ...comparison, difference: kept ? difference : undefined };
  }

  #leeway(): Leeway {
    const { scratch, records } = this.#stage;
    const { startedAt, tolerance } = this.#result;
    return {
      tolerance,
      recordedAt: this.#runs.map((run) => [Date.parse(run.startedAt), Date.parse(run.endedAt)]),
      repeatedAt: [[Date.parse(startedAt), Date.now()]],
      roots: [scratch.project, records.root, ...this.#runs.flatMap(({ root }) => root ?? [])],
    };
  }

  #note(problem: Problem): void {
    this.#result.notes = distinct([...this.#result.notes, problem.report]);
  }

  #store(): Reproduction {
    const { records } = this.#stage;
    const reproduction = this.#result;
    reproduction.endedAt = new Date().toISOString();
    const stored = records.storedAmong(reproduction.outputs.map(({ sha256 }) => sha256));
    try {
      records.append([{ type: 'reproduction', reproduction, stored }]);
    } catch (error) {
      this.#note(new Problem('verdictNotStored', { detail: reportOf(error).message }));
    }
    return reproduction;
  }
}

function worse(one: Verdict, other: Verdict): Verdict {
  return Verdict.options.indexOf(one) > Verdict.options.indexOf(other) ? one : other;
}
