import { describeSoftware } from '../../shared/domain/environment.ts';
import type { Replay, ReplayPlan } from '../../shared/domain/replay.ts';
import type { ReproducedOutput, Reproduction } from '../../shared/domain/reproduction.ts';
import { counted, firstFew } from '../../shared/wording.ts';
import { describeJobPlan } from '../compute/plan-text.ts';
import { table } from './output.ts';

const LOG_LINES = 20;
const MAX_NAMED = 5;
const MAX_OUTPUTS = 40;

export type Shown = (projectPath: string) => string;

function some(names: string[]): string {
  return firstFew(names, MAX_NAMED);
}

export function describePlan(plan: ReplayPlan, network: boolean, shown: Shown): string {
  if (plan.steps.length === 0) return 'Nothing is out of date.';
  const confinement = plan.sandbox ? `, in a sandbox ${network ? 'with the' : 'with no'} network` : '';
  const where = plan.kind === 'rebuild' ? 'in the project' : `in a scratch folder${confinement}`;
  const rows = plan.steps.flatMap(({ command, folder, outputs, because, job }, position) =>
    [
      ...command.split('\n'),
      ...(folder ? [`  in ${folder}`] : []),
      `  makes ${some(outputs.map(shown))}`,
      ...(because.length > 0 ? [`  because of ${some(because.map(shown))}`] : []),
      ...(job
        ? describeJobPlan(job)
            .split('\n')
            .map((line) => `  ${line}`)
        : []),
    ].map((line, at) => [at === 0 ? `  ${position + 1}.` : '', line]),
  );
  return [
    ...(plan.fresh?.environments ?? []).map(
      (fresh) =>
        `First, ${fresh.installer} installs in a fresh environment:\n  ${describeSoftware(fresh).join(', ')}`,
    ),
    ...(plan.fresh?.notes ?? []).map(({ message }) => message),
    `${counted(plan.steps.length, 'step')} will run ${where}:`,
    table(rows),
    ...plan.handEdited.map(
      (file) => `${shown(file)} was edited by hand. That version is kept: see \`benchtop history\`.`,
    ),
    ...plan.warnings.map(({ message }) => message),
  ].join('\n');
}

export function describeRebuild({ steps, state }: Replay): string {
  if (steps.length === 0) return 'Nothing is out of date.';
  const done = steps.filter((step) => step.state === 'done').length;
  return state === 'done' ? `Up to date, after ${counted(done, 'step')}.` : '';
}

export function describeReproduction(reproduction: Reproduction, shown: Shown): string {
  const { path, verdict, outputs, changedVersions, notes, log, tolerance } = reproduction;
  const listed =
    outputs.length > MAX_OUTPUTS ? outputs.filter((output) => output.verdict !== 'identical') : outputs;
  const rows = listed
    .slice(0, MAX_OUTPUTS)
    .flatMap((output) =>
      describeOutput(output, tolerance).map((line, at) => [at === 0 ? `  ${shown(output.path)}` : '', line]),
    );
  const versions = changedVersions.map(({ name, recorded, now }) => [
    `  ${name}`,
    `${recorded ?? 'not loaded'} then, ${now ?? 'not loaded'} now`,
  ]);
  return [
    `${shown(path)}: ${verdict}${reproduction.freshEnvironment ? ', in a fresh environment' : ''}`,
    table(rows),
    outputs.length > MAX_OUTPUTS && `  of ${outputs.length} outputs (see --json)`,
    versions.length > 0 && `Versions that differ from the record:\n${table(versions)}`,
    ...notes.map(({ message }) => message),
    log && endOfLog(log),
  ]
    .filter(Boolean)
    .join('\n');
}

function describeOutput(
  { verdict, sha256, needed, allowances, difference }: ReproducedOutput,
  tolerance: number,
): string[] {
  const allowed = allowances.map((one) => (one === 'numbers' ? `numbers within ${tolerance}` : one));
  const summary = [
    sha256 ? verdict : 'not made',
    allowed.length > 0 && `, but for ${allowed.join(', ')}`,
    !needed && ' (a side product)',
  ];
  return [
    summary.filter(Boolean).join(''),
    ...(difference
      ? [
          `line ${difference.line} was: ${difference.recorded}`,
          `line ${difference.line} is:  ${difference.now}`,
        ]
      : []),
  ];
}

export function endOfLog(log: string): string {
  const lines = log.trimEnd().split('\n').slice(-LOG_LINES);
  return ['The end of its output:', ...lines.map((line) => `  ${line}`)].join('\n');
}
