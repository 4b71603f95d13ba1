import path from 'node:path';
import type { PlannedStep, ReplayPlan } from '../../shared/domain/replay.ts';
import type { Run, RunInput } from '../../shared/domain/run.ts';
import { Problem, type ProblemReport } from '../../shared/problems/problem.ts';
import { shorten } from '../../shared/wording.ts';
import { pathWithin } from '../platform/paths.ts';
import { quoteArguments } from '../platform/shell.ts';
import type { FileStanding, Graph, Step } from '../provenance/graph.ts';
import { wholeSourceOf } from '../provenance/kernel-history.ts';
import { SMALL_FILE_BYTES } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { knownFile } from '../provenance/trace.ts';
import { Scope } from '../runs/scope.ts';
import type { Repeat } from './repeat.ts';

const CONFIGURATION = /\.(ya?ml|toml|json|ini|cfg|conf|tex|typ)$/i;
const COMMAND_LENGTH_IN_MESSAGES = 120;

export type Result = FileStanding & { step: Step };

export async function resultAt(records: ProjectRecords, graph: Graph, typed: string): Promise<Result> {
  const { step, ...standing } = await graph.standingOf(knownFile(records, typed));
  if (!step) throw new Problem('notAResult', { path: standing.path });
  return { ...standing, step };
}

/** The steps and all that they come from, each after its sources. It keeps its own stack, as a chain may be long. */
export function sourcesFirst(steps: Step[], sourcesOf: (step: Step) => Step[]): Step[] {
  const ordered = new Set<Step>();
  const entered = new Set<Step>();
  const latestFirst = (some: Step[]): Step[] =>
    some.toSorted((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt));
  const pending = latestFirst(steps).map((step) => ({ step, ready: false }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.ready) ordered.add(next.step);
    if (entered.has(next.step)) continue;
    entered.add(next.step);
    pending.push({ step: next.step, ready: true });
    for (const step of latestFirst(sourcesOf(next.step))) pending.push({ step, ready: false });
  }
  return [...ordered];
}

/** What every plan says of its runs: the commands, whose they are, and whether they can run at all. */
export function describeRuns(
  records: ProjectRecords,
  runs: Repeat[],
  reasons: (position: number) => string[] = () => [],
): Pick<ReplayPlan, 'steps' | 'warnings' | 'obstacles'> {
  const scope = new Scope(records);
  const steps = runs.map((run, position): PlannedStep => ({
    run: run.id,
    command: shownCommand(run),
    folder: run.folder,
    outputs: run.outputs.map((output) => output.path),
    because: reasons(position),
    foreignMachine: run.isForeign ? (run.machine?.name ?? '?') : null,
  }));
  const machines = [...new Set(steps.flatMap((step) => step.foreignMachine ?? []))].join(', ');
  return {
    steps,
    warnings: steps.some((step) => step.foreignMachine !== null)
      ? [new Problem('foreignCommands', { machines }).report]
      : [],
    obstacles: runs.flatMap((run) => obstacleTo(scope, run)?.report ?? []),
  };
}

/** Made from what will run, since a stranger's record could show one command and hold the arguments of another. */
function shownCommand(run: Run): string {
  const { command, argv, redirects, folder, notebook } = run;
  if (notebook?.cells) return wholeSourceOf(run);
  const redirect = (sign: string, file: string | undefined): string =>
    file ? ` ${sign} ${quoteArguments([path.posix.relative(`/${folder}`, `/${file}`)])}` : '';
  return (
    (argv ? quoteArguments(argv) : command) +
    redirect('<', redirects?.stdin) +
    redirect('>', redirects?.stdout)
  );
}

/** The start of a command, for a message. */
export function briefly(run: Run): string {
  const command = shownCommand(run).replaceAll(/\s+/g, ' ');
  return shorten(command, COMMAND_LENGTH_IN_MESSAGES);
}

/** The inputs in which the project's absolute path would steer a command. */
export function mayHoldPaths({ path: file, role, size }: RunInput): boolean {
  return size <= SMALL_FILE_BYTES && (role === 'code' || CONFIGURATION.test(file));
}

export function distinct(reports: ProblemReport[]): ProblemReport[] {
  return [...new Map(reports.map((report) => [report.message, report])).values()];
}

function obstacleTo(scope: Scope, run: Run): Problem | undefined {
  const command = briefly(run);
  if (run.importedFrom) return new Problem('runImported', { command, source: run.importedFrom });
  if (run.masked) return new Problem('runMasked', { command });
  const isInside = (file: string): boolean => pathWithin(scope.root, file) === file;
  const files = [...run.inputs, ...run.outputs, ...(run.deletions ?? []), ...(run.links ?? [])].map(
    (edge) => edge.path,
  );
  const places = [
    run.folder,
    ...(run.folders ?? []).map((folder) => folder.path),
    ...(run.workFolders ?? []),
    ...(run.links ?? []).map(({ target }) => target),
    ...Object.values(run.redirects ?? {}),
  ];
  const stray =
    files.find((file) => file === '' || !isInside(file) || !scope.includes(file)) ??
    places.find((place) => !isInside(place));
  return stray === undefined ? undefined : new Problem('runLeavesProject', { command, path: stray });
}
