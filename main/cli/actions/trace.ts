import type { RemoteRun } from '../../../shared/domain/job.ts';
import type { Actor, NotebookStep, RunEnvironment } from '../../../shared/domain/run.ts';
import type { FileState, Trace } from '../../../shared/domain/trace.ts';
import { counted } from '../../../shared/wording.ts';
import { describeCause } from '../../compute/job-text.ts';
import { staleResults, traceFile } from '../../provenance/trace.ts';
import type { ProjectFlags } from '../flags.ts';
import { printResult, table } from '../output.ts';
import { inProject, shownPath, shownTime, typedFile } from './project-records.ts';

const MAX_LISTED = 20;

const STATES: Record<FileState, string> = {
  current: 'current',
  stale: 'out of date',
  modified: 'changed since it was made',
  untracked: 'not made by a recorded run',
};

export function trace(file: string, flags: ProjectFlags): Promise<void> {
  return inProject(flags, async (records) => {
    const result = await traceFile(records, typedFile(records.root, flags, file));
    printResult(flags, result, () => describeTrace(result, shownPath(records.root, flags)));
  });
}

export function stale(flags: ProjectFlags): Promise<void> {
  return inProject(flags, async (records) => {
    const results = await staleResults(records);
    const shown = shownPath(records.root, flags);
    const rows = results.map(({ path, because, edited }) => [
      shown(path),
      `because of ${because.slice(0, MAX_LISTED).map(shown).join(', ')}${because.length > MAX_LISTED ? ' and more' : ''}${edited ? ' (and edited by hand)' : ''}`,
    ]);
    printResult(flags, results, () => table(rows) || 'Nothing is out of date.');
    if (results.length > 0) process.exitCode = 1;
  });
}

function describeTrace(result: Trace, shown: (path: string) => string): string {
  const { run, inputs, writtenBy, reproduction, download } = result;
  const actor = (run ?? download)?.actor;
  const direct = new Set(inputs.map(({ path }) => path));
  const inputLines = (role: string): string[] =>
    inputs
      .filter((input) => input.role === role)
      .map(
        ({ path, evidence, changed }) => `${shown(path)} (${evidence}${changed ? ', changed since' : ''})`,
      );
  const ambiguous = run?.outputs.some((output) => output.path === result.path && output.ambiguous);
  const ending = run?.exitCode === null ? run.status : `exit code ${run?.exitCode}`;
  const sections: [string, string[]][] = [
    ['Because of', result.because?.map(shown) ?? []],
    [ambiguous ? 'Perhaps made by' : 'Made by', run?.command.split('\n') ?? []],
    ['Notebook', run?.notebook?.cells ? [describeCells(run.notebook, shown)] : []],
    ['Run', run ? [`${run.id}, ${shownTime(run.startedAt)}, ${ending}`] : []],
    ['Ran on', run?.remote ? describeRemote(run.remote) : []],
    ['Reproduced', reproduction ? [`${reproduction.verdict}, ${shownTime(reproduction.endedAt)}`] : []],
    ...describeDownload(result),
    ['Asked of', actor ? [describeActor(actor)] : []],
    ['Written by', writtenBy ? [describeActor(writtenBy)] : []],
    ['Code', inputLines('code')],
    ['Data', inputLines('data')],
    ['Outside', run?.outsideReads ?? []],
    ['Further up', result.upstream.filter((path) => !direct.has(path)).map(shown)],
    ['Environment', run?.environment ? describeEnvironment(run.environment) : []],
    ['Not seen', run?.blindSpots.map(({ message }) => message) ?? []],
  ];
  const rows = sections.flatMap(([label, lines]) =>
    shortened(lines).map((line, at) => [at === 0 ? `  ${label}` : '', line]),
  );
  return `${shown(result.path)}: ${describeState(result)}\n${table(rows)}`.trimEnd();
}

function describeState({ sha256, state, download }: Trace): string {
  if (sha256 === null) return 'deleted';
  if (!download) return STATES[state];
  return download.sha256 === sha256 ? 'as it was fetched' : 'changed since it was fetched';
}

function describeDownload({ download }: Trace): [string, string[]][] {
  if (!download) return [];
  const { from, requests, notes = [], incomplete } = download;
  return [
    ['Fetched from', [incomplete ? `${from}, which had more than was taken` : from]],
    ['Requests', requests.flatMap(({ url, time, sha256 }) => [url, `  ${shownTime(time)}, reply ${sha256}`])],
    ['Notes', notes],
  ];
}

function shortened(lines: string[]): string[] {
  const rest = lines.length - MAX_LISTED;
  return rest > 0 ? [...lines.slice(0, MAX_LISTED), `and ${rest} more (see --json)`] : lines;
}

function describeCells({ path, cells = [] }: NotebookStep, shown: (path: string) => string): string {
  const earlier = cells.length - 1;
  if (earlier < 1) return shown(path);
  return `${shown(path)}, after ${counted(earlier, 'earlier cell')} (see --json)`;
}

function describeRemote({ machine, node, job, schedulerId, backend, gpus, ...ending }: RemoteRun): string[] {
  const id = backend === 'ssh' ? '' : `${backend} ${schedulerId}`;
  return [
    [machine, node && `node ${node}`, job, id].filter(Boolean).join(', '),
    describeCause(ending),
    ...gpus,
  ].filter(Boolean);
}

function describeActor({ agent, model, session }: Actor): string {
  return `${agent}${model ? ` (${model})` : ''} in session ${session}`;
}

function describeEnvironment({
  interpreters,
  packages,
  platform,
  architecture,
  git,
}: RunEnvironment): string[] {
  const versions = (items: { name: string; version: string }[]): string[] =>
    items.map(({ name, version }) => `${name} ${version}`);
  return [
    [
      ...versions(interpreters),
      `${platform} ${architecture}`,
      ...(git ? [`git ${git.revision.slice(0, 10)}`] : []),
    ],
    versions(packages),
  ]
    .map((parts) => parts.join(', '))
    .filter(Boolean);
}
