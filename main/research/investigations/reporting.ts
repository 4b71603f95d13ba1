import { copyFileSync, mkdirSync } from 'node:fs';
import path, { posix } from 'node:path';
import type { InvestigationView, Narrative } from '../../../shared/domain/investigation.ts';
import { BIBLIOGRAPHY_FILE } from '../../../shared/domain/library.ts';
import { describePlace } from '../../../shared/domain/review.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { writablePlace } from '../../files/places.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { writeText } from '../../store/text.ts';
import { clipped } from '../wording.ts';
import { Conversation } from './conversation.ts';
import type { Dossier } from './dossier.ts';
import { briefing } from './iteration.ts';
import { isOpen, type Knowledge, knowledgeOf, unmetPlans, withResearch } from './knowledge.ts';
import { REPORT_REMINDER, reportPrompt } from './prompts.ts';
import { recordQValues, TESTS_FILE } from './q-values.ts';
import { type Material, reportText } from './report-text.ts';
import { exhaustedBudget } from './budgets.ts';
import { viewOf } from './view.ts';

const REPORT_FILE = 'report.md';
const COMMAND_SHOWN = 80;
const USUAL_LEVEL = 0.05;

/** The report is named in the investigation's file, and so shown, only once the reviewer has been through it. */
export async function writeReport(dossier: Dossier, signal: AbortSignal): Promise<void> {
  const { services, projectId } = dossier;
  await narrate(dossier, signal);
  const view = await viewOf(dossier);
  const report = `${view.folder}/${REPORT_FILE}`;
  if (view.tests.length > 0) await correctTests(dossier, view);
  const material = await gather(dossier, view);
  const open = await leftOpen(dossier, view);
  await save(dossier, report, reportText(material, []));
  const unresolved = [...open, ...(await reviewReport(dossier, report, signal))];
  await save(dossier, report, reportText(material, unresolved));

  const { status, pdf, diagnostics } = await services.manuscripts.compile(projectId, report, {}, { signal });
  signal.throwIfAborted();
  if (status !== 'ok') {
    const detail = diagnostics.find(({ severity }) => severity === 'error')?.message ?? '';
    dossier.note(new Problem('reportNotCompiled', { path: report, detail }));
  }
  dossier.update({ state: 'completed', status: '', report, pdf: status === 'ok' ? pdf : null, unresolved });
}

/** Its errors and warnings. */
async function reviewReport(
  { services, root }: Dossier,
  report: string,
  signal: AbortSignal,
): Promise<string[]> {
  const { findings } = await services.reviews.of(root, { path: report, signal });
  return findings
    .filter(({ severity }) => severity !== 'note')
    .map((finding) => `The reviewer, on ${describePlace(finding)}: ${finding.message}`);
}

/** With no money left, or from an agent that will not, the report goes without. */
async function narrate(dossier: Dossier, signal: AbortSignal): Promise<void> {
  const isWanted = (): boolean =>
    !dossier.read().narrative && !exhaustedBudget(dossier.services, dossier.read());
  try {
    if (isWanted()) {
      const { stored, digest } = await briefing(dossier);
      using conversation = await Conversation.open(dossier, 'Report', signal);
      await conversation.say(reportPrompt(stored, digest, stored.stopReason ?? 'asked'));
      if (isWanted()) await conversation.say(REPORT_REMINDER);
    }
  } catch (error) {
    if (signal.aborted || !(error instanceof Problem) || !dossier.read().reportsRegardless) throw error;
    dossier.note(error);
  }
  if (!dossier.read().narrative) dossier.note(new Problem('narrativeMissing'));
}

/** Whatever was there stays in the file's history. */
async function save({ services: { recorder }, root }: Dossier, file: string, text: string): Promise<void> {
  const place = writablePlace(root, file);
  await recorder.recordFiles(root, [place], 'outside');
  writeText(place, text);
  await recorder.recordFiles(root, [place], 'save');
}

async function correctTests(dossier: Dossier, { folder, tests }: InvestigationView): Promise<void> {
  const { services, root } = dossier;
  const rows = tests.map(({ label, name, standing, run, pValue }) => ({
    test: label,
    name,
    standing,
    run,
    p: pValue,
  }));
  await save(dossier, `${folder}/${TESTS_FILE}`, `${JSON.stringify(rows, null, 2)}\n`);
  const { run, output } = await recordQValues(
    { root, stateDir: services.stateDir },
    folder,
    await services.environment,
  );
  if (run.status !== 'ok') throw new Problem('unexpected', { detail: output });
}

async function gather({ services, root }: Dossier, view: InvestigationView): Promise<Material> {
  const library = view.sources.length > 0 ? await services.libraries.of(root) : undefined;
  const canCite =
    library?.bibliographyState === 'generated' &&
    view.sources.every(
      ({ libraryKey = '' }) =>
        (library.shelf.entries.get(libraryKey)?.screening ?? 'excluded') !== 'excluded',
    );
  return await services.provenance.inFolder(root, async (records) => {
    const runs = view.findings.flatMap((finding) => finding.runs);
    const commands = new Map(
      runs.map((id) => [id, clipped(records.index.run(id)?.command ?? '', COMMAND_SHOWN)]),
    );
    const bibliography = canCite ? posix.relative(view.folder, BIBLIOGRAPHY_FILE) : undefined;
    return { view, commands, bibliography, figures: await placeFigures(records, view) };
  });
}

/** A figure that was drawn over since is shown as its finding had it. */
async function placeFigures(
  { root, files, objects }: ProjectRecords,
  view: InvestigationView,
): Promise<Map<string, string>> {
  const places = new Map<string, string>();
  for (const { path: file, sha256 } of view.findings.flatMap(({ figures }) => figures)) {
    if ((await files.identify(file))?.sha256 === sha256) places.set(sha256, file);
    else if (objects.has(sha256)) {
      const copy = `${view.folder}/earlier-figures/${sha256.slice(0, 8)}-${posix.basename(file)}`;
      const place = writablePlace(root, copy);
      mkdirSync(path.dirname(place), { recursive: true });
      copyFileSync(objects.pathOf(sha256), place);
      places.set(sha256, copy);
    }
  }
  return places;
}

async function leftOpen(
  dossier: Dossier,
  { id, narrative, iterations }: InvestigationView,
): Promise<string[]> {
  const knowledge = await withResearch(dossier, (research) => knowledgeOf(research, id));
  return [
    ...(narrative?.unresolved ?? []),
    ...(narrative ? unsupportedIn(narrative, knowledge) : []),
    ...knowledge.hypotheses
      .filter(isOpen)
      .map(({ label, statement }) => `${label} has no verdict: ${statement}`),
    ...knowledge.findings
      .filter((finding) =>
        fallsToCorrection(knowledge.tests.filter((test) => finding.tests.includes(test.id))),
      )
      .map(
        ({ label }) => `${label} is significant by its p-value, but not after correction for all the tests.`,
      ),
    ...unmetPlans(knowledge).map(
      ({ label, testOracle }) => `${label} was planned, and has no result: ${testOracle}`,
    ),
    ...iterations
      .filter(({ state }) => state !== 'done')
      .map(({ number }) => `Iteration ${number} did not finish.`),
  ];
}

/** Not refused, since F1 is also a generation and a score. */
function unsupportedIn({ answer, interpretation }: Narrative, { findings }: Knowledge): string[] {
  if (findings.length === 0) return ['No finding was recorded, so the answer rests on no checked evidence.'];
  const cited = new Set(`${answer} ${interpretation}`.match(/\bF\d+\b(?=[^()]*\))/g));
  return [...cited.difference(new Set(findings.map(({ label }) => label)))].map(
    (label) => `The answer cites ${label}, but no such finding was recorded.`,
  );
}

/** A later test can raise a q-value, so the agent may never have seen this. */
function fallsToCorrection(tests: Knowledge['tests']): boolean {
  return (
    tests.some(({ pValue }) => pValue < USUAL_LEVEL) && tests.every(({ qValue }) => qValue >= USUAL_LEVEL)
  );
}
