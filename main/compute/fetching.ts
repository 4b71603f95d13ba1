import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { Problem } from '../../shared/problems/problem.ts';
import { removeTree } from '../platform/files.ts';
import { recordsPath } from '../projects/project-folder.ts';
import { isConfidential } from '../provenance/store/policy.ts';
import { SMALL_FILE_BYTES } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { KeepBudget } from '../runs/keep-budget.ts';
import { maskFor } from '../runs/masking.ts';
import { Scope } from '../runs/scope.ts';
import type { Site } from './follower.ts';
import { armsIn, batchName, type StoredArm, type StoredJob } from './job-store.ts';
import { METRICS_FILE, metricsInJson, metricsInLog } from './metrics.ts';
import { outcomeOf } from './outcome.ts';
import { enterResult } from './paperwork.ts';
import { mayPlace, place, placeInScratch } from './placing.ts';
import { enterRemoteRun, environmentOf, runIdOf } from './remote-run.ts';
import { fetchReport, type Report, type Result } from './report.ts';

/** A login node may see a compute node's files this much later, over NFS. */
const FILE_SYSTEM_LAG_MS = 90_000;
const FIRST_SIGNAL_CODE = 128;
const OUTPUTS_NAMED = 100;
const NOTES_KEPT = 20;
const SAVE_INTERVAL_MS = 1000;

/** Brings home the arms of a job that have ended. One that fails to come holds up no other. */
export async function fetchEnded(site: Site, job: StoredJob): Promise<void> {
  const { compute, provenance, projects } = site.services;
  const root = projects.rootOf(job.projectId);
  const failures: unknown[] = [];
  let savedAt = performance.now();
  for (const arm of armsIn(job, 'fetching')) {
    try {
      Object.assign(arm, await provenance.inFolder(root, (records) => fetchArm(site, records, job, arm)));
    } catch (error) {
      failures.push(error);
      if (!(error instanceof Problem && ['jobTransferDamaged', 'jobReportLate'].includes(error.code))) break;
    }
    // Fetching again is harmless, so a large sweep is not written out for every arm.
    if (performance.now() - savedAt < SAVE_INTERVAL_MS) continue;
    compute.jobs.save(job);
    savedAt = performance.now();
  }
  compute.jobs.save(job);
  provenance.announce(root);
  if (failures.length > 0) throw failures[0];
}

async function fetchArm(
  site: Site,
  records: ProjectRecords,
  job: StoredJob,
  waiting: StoredArm,
): Promise<StoredArm> {
  const { services, machine } = site;
  const landing = recordsPath(records.root, `.fetching-${runIdOf(job, waiting)}`);
  await removeTree(landing);
  mkdirSync(landing, { recursive: true });
  await using _landing = { [Symbol.asyncDispose]: () => removeTree(landing) };
  const report = await fetchReport(site, batchName(job), waiting.index, landing);
  const isEarly = Date.now() - Date.parse(waiting.endSeenAt ?? '') < FILE_SYSTEM_LAG_MS;
  if (endedByItself(waiting) && !report.results && isEarly) {
    throw new Problem('jobReportLate', machine);
  }

  report.log = maskFor(await services.environment)(report.log);
  const scope = new Scope({ stateDir: records.stateDir, root: job.scratch?.folder ?? records.root });
  const { fit = [], unfit = [] } = Object.groupBy(report.results ?? [], (result) =>
    mayPlace(scope, result.path) ? 'fit' : 'unfit',
  );
  const hasRun = report.facts.whole('started') !== undefined;
  const remarks = hasRun
    ? remarksOn(report, unfit, `${machine.folder}/jobs/${batchName(job)}/${waiting.index}`)
    : [];
  const { metrics, unread } = metricsOf(records, report, fit);
  const arm: StoredArm = {
    ...waiting,
    ...outcomeOf(waiting, report, job.cancelling),
    ...timesOf(job, report),
    logBytes: report.logBytes,
    outputs: fit.slice(0, OUTPUTS_NAMED).map((result) => result.path),
    metrics,
    leftFiles: remarks.length > 0,
    notes: [...remarks, ...unread].map((remark) => remark.report),
  };
  if (report.logBytes > 0) services.compute.jobs.saveLog(job, arm, report.log);

  if (job.scratch) {
    // Its folder is gone if the reproduction was given up.
    for (const result of existsSync(job.scratch.folder) ? fit : []) {
      await placeInScratch(job.scratch.folder, result);
    }
    arm.environment = environmentOf(report, null);
  } else if (hasRun) {
    const budget = new KeepBudget(records);
    for (const result of fit) {
      await budget.keepCopy(result.path, result.file, result.size);
      const aside = await place(records, job, arm, result);
      if (aside && arm.notes.length < NOTES_KEPT) {
        arm.notes.push(new Problem('jobOutputSetAside', { path: result.path, aside }).report);
      }
    }
    await enterRemoteRun(records, job, arm, report, fit);
    arm.run = runIdOf(job, arm);
  }
  enterResult(records, job, arm);
  return arm;
}

/** Then it has listed its files, whether or not they can be seen yet. */
function endedByItself({ outcome, reason, exitCode = FIRST_SIGNAL_CODE }: StoredArm): boolean {
  return (
    outcome === 'completed' ||
    (outcome === 'failed' && (reason === 'NonZeroExitCode' || exitCode < FIRST_SIGNAL_CODE))
  );
}

function remarksOn({ results, passedOver, facts }: Report, unfit: Result[], folder: string): Problem[] {
  if (!results) return [new Problem('jobOutputsUnlisted', { folder })];
  const left = [...passedOver, ...unfit.map((result) => result.path)];
  return [
    ...(left.length > 0
      ? [new Problem('jobOutputsLeft', { paths: left.slice(0, 10).join(', '), folder })]
      : []),
    ...(facts.text('unlisted') ? [new Problem('jobOutputsTooMany', { limit: results.length, folder })] : []),
  ];
}

/** By the machine's clock, held within what this one saw, so that a wrong clock cannot put a run before its plan. */
function timesOf({ attemptedAt }: StoredJob, { facts }: Report): Pick<StoredArm, 'startedAt' | 'endedAt'> {
  const timeOf = (name: string): string | undefined => {
    const milliseconds = facts.whole(name);
    if (milliseconds === undefined) return undefined;
    return new Date(Math.min(Date.now(), Math.max(Date.parse(attemptedAt) + 1, milliseconds))).toISOString();
  };
  return { startedAt: timeOf('started'), endedAt: timeOf('ended') ?? new Date().toISOString() };
}

function metricsOf(
  { policy }: ProjectRecords,
  { log }: Report,
  results: Result[],
): { metrics: StoredArm['metrics']; unread: Problem[] } {
  const file = results.find(
    ({ path, size }) => METRICS_FILE.test(path) && size <= SMALL_FILE_BYTES && !isConfidential(policy, path),
  );
  const metrics = (file && metricsInJson(readFileSync(file.file, 'utf8'))) ?? metricsInLog(log);
  return {
    metrics: metrics ?? {},
    unread: file && !metrics ? [new Problem('jobMetricsUnread', { path: file.path })] : [],
  };
}
