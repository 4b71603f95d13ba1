import { userInfo } from 'node:os';
import { describePlace, Dismissal, type Review, REVIEW_CAVEAT } from '../../../shared/domain/review.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { Readers } from '../../inspect/readers.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { findProjectRoot, resolveFolder } from '../../projects/project-folder.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { partDismissed, recordDismissal } from '../../review/findings.ts';
import { describeSource } from '../../review/numbers/remarks.ts';
import { describeFinding, summaryOf } from '../../review/report.ts';
import { reviewDocument } from '../../review/reviewing.ts';
import { withRecords } from '../../runs/recovery.ts';
import { SourceClient } from '../../sources/source-client.ts';
import { onlyAPerson } from '../agent-shell.ts';
import type { ProjectFlags } from '../flags.ts';
import { existingOrNewProject } from '../locate-project.ts';
import { printResult, table } from '../output.ts';
import { shownPath, typedFile } from './project-records.ts';
import type { Opinion } from './review-opinion.ts';

export interface ReviewFlags extends ProjectFlags {
  offline?: boolean;
  reproduce?: boolean;
  yes?: boolean;
  numbers?: boolean;
  dismiss?: string;
  reason?: string;
  restore?: string;
  opinion?: boolean;
  agent?: string;
  model?: string;
}

export async function review(typed: string, flags: ReviewFlags): Promise<void> {
  const answer = answerIn(flags);
  // A stranger's paper can be reviewed anywhere, and only a dismissal needs a project to be kept in.
  const here = resolveFolder(flags.directory ?? '.');
  const root = answer ? existingOrNewProject(flags) : (findProjectRoot(here) ?? here);
  const { stateDir } = resolveLocations(flags);
  using readers = new Readers();
  const sources = new SourceClient({
    stateDir,
    environment: Promise.resolve(process.env),
  });
  const { passages: _passages, ...result } = await withRecords({ root, stateDir }, async (records) => {
    const found = await reviewDocument(
      records,
      { readers, sources },
      {
        path: typedFile(root, flags, typed),
        offline: flags.offline,
        reproduce: flags.reproduce
          ? async (figure) => (await import('./replay.ts')).reproduceRecorded(figure, flags)
          : undefined,
      },
    );
    return answer ? answered(records, found, answer) : found;
  });
  const opinion = flags.opinion
    ? await (await import('./review-opinion.ts')).askOpinion(result.path, flags)
    : undefined;
  printResult(flags, { ...result, opinion }, () =>
    describe({ ...result, passages: [] }, opinion, shownPath(root, flags), flags),
  );
  if (result.findings.some(({ severity }) => severity === 'error') || opinion?.error) process.exitCode = 1;
}

interface Answer {
  id: string;
  reason: string | null;
}

function answerIn(flags: ReviewFlags): Answer | undefined {
  const { dismiss, restore, reason = '' } = flags;
  if (dismiss === undefined && restore === undefined) return undefined;
  onlyAPerson(flags);
  if (dismiss === undefined) return { id: restore ?? '', reason: null };
  const parsed = Dismissal.shape.reason.safeParse(reason);
  if (!parsed.success) {
    throw new Problem('invalidInput', { detail: `--reason: ${describeIssues(parsed.error.issues)}` });
  }
  return { id: dismiss, reason: parsed.data };
}

function answered(records: ProjectRecords, found: Review, { id, reason }: Answer): Review {
  const all = [
    ...found.findings,
    ...found.dismissed.map(({ reason: _reason, by: _by, time: _time, ...finding }) => finding),
  ];
  const finding = all.find((each) => each.id === id);
  if (!finding) throw new Problem('findingUnknown', { path: found.path, id });
  recordDismissal(records, found.path, finding, { reason, by: userInfo().username });
  return { ...found, ...partDismissed(records, found.path, all) };
}

function describe(
  found: Review,
  opinion: Opinion | undefined,
  shown: (path: string) => string,
  flags: ReviewFlags,
): string {
  const here = <Placed extends { path: string }>(placed: Placed): Placed => ({
    ...placed,
    path: shown(placed.path),
  });
  const numbers = found.numbers.map((number) => {
    const { text, state, source } = number;
    return [
      describePlace(here(number)),
      text,
      state,
      source ? `${describeSource(source)}${source.run ? `, run ${source.run.id}` : ''}` : '',
    ];
  });
  return [
    flags.numbers && table(numbers),
    found.findings.map((finding) => describeFinding(here(finding))).join('\n'),
    found.dismissed
      .map(
        ({ by, reason, check, id, ...place }) =>
          `${describePlace(here(place))}: dismissed by ${by}: ${reason} [${check} ${id}]`,
      )
      .join('\n'),
    `${summaryOf(found)}\n${REVIEW_CAVEAT}`,
    opinion && `A model's opinion, which nothing has checked:\n${opinion.text || opinion.error?.message}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
