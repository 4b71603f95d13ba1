import { formatProbability, type Narrative } from '../../../shared/domain/investigation.ts';
import type { HypothesisStatus, ResearchDraft } from '../../../shared/domain/research.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { addSource } from '../records/sources.ts';
import { type Call, recordsNamed } from './calls.ts';
import { checkIdentifiers, checkQuotes, figuresNamed, type Quote, runsNamed } from './evidence.ts';
import {
  gradeTests,
  knowledgeOf,
  labelAt,
  type Labelled,
  labelled,
  type LabelledKind,
  testsOf,
} from './knowledge.ts';
import { checkNumbers, checkPValue, checkStatedPValues } from './numbers.ts';

function isSame(a: string, b: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replaceAll(/\s+/g, ' ').trim();
  return plain(a) === plain(b);
}

function noteProgress({ dossier, stored }: Call): void {
  if (!stored.iterations.at(-1)?.madeProgress) {
    dossier.updateIteration((last) => void (last.madeProgress = true));
  }
}

/** Returns its label, which follows those of the `earlier` ones. */
function enter<Kind extends LabelledKind>(
  call: Call,
  kind: Kind,
  draft: ResearchDraft<Kind>,
  earlier: Labelled<Kind>[],
): string {
  call.research.add(kind, { ...draft, ...call.mark }, call.by);
  noteProgress(call);
  return labelAt(kind, earlier.length);
}

// What is recorded again, as after an interruption or by an agent that loops, is neither a new record nor progress.

export function addHypothesis(call: Call, { statement }: { statement: string }): object {
  const earlier = labelled(call.research, call.stored.id, 'hypothesis');
  const known = earlier.find((each) => isSame(each.statement, statement));
  if (known) return { hypothesis: known.label, status: known.status, alreadyRecorded: true };
  return { hypothesis: enter(call, 'hypothesis', { statement }, earlier) };
}

export function updateHypothesis(
  call: Call,
  { hypothesis: name, status, reason }: { hypothesis: string; status: HypothesisStatus; reason?: string },
): object {
  const { research, stored, by } = call;
  const { tests, findings } = knowledgeOf(research, stored.id);
  for (const { id, label, status: before } of recordsNamed(call, 'hypothesis', [name])) {
    const hasEvidence =
      tests.some(({ hypothesis }) => hypothesis === id) ||
      findings.some(({ hypotheses }) => hypotheses.includes(id));
    const isVerdict = status === 'supported' || status === 'rejected';
    if (isVerdict && !hasEvidence) throw new Problem('verdictWithoutEvidence', { label, status });
    research.correct('hypothesis', id, { status, reason }, by);
    if (isVerdict && status !== before) noteProgress(call);
  }
  return { hypothesis: name, status };
}

export function planTest(call: Call, wish: { hypothesis: string; test: string; threshold: string }): object {
  const [hypothesis] = recordsNamed(call, 'hypothesis', [wish.hypothesis]);
  const earlier = labelled(call.research, call.stored.id, 'experimentPlan');
  const known = earlier.find(
    (plan) => plan.hypothesis === hypothesis?.id && isSame(plan.testOracle, wish.test),
  );
  if (known) return { plan: known.label, alreadyRecorded: true };
  const objective = hypothesis?.statement ?? wish.test;
  const draft = {
    objective,
    hypothesis: hypothesis?.id,
    testOracle: wish.test,
    acceptanceThreshold: wish.threshold,
  };
  return { plan: enter(call, 'experimentPlan', draft, earlier) };
}

interface TestEntry {
  name: string;
  pValue: number;
  statistic?: string;
  run: string;
  hypothesis?: string;
  plan?: string;
}

export async function recordTest(
  call: Call,
  { name, pValue, statistic, ...named }: TestEntry,
): Promise<object> {
  const { research, stored } = call;
  const runs = runsNamed(call, [named.run]).map(({ id }) => id);
  const [plan] = recordsNamed(call, 'experimentPlan', [named.plan]);
  const [hypothesis] = recordsNamed(call, 'hypothesis', [named.hypothesis ?? plan?.hypothesis]);
  await checkPValue(call, pValue, runs);
  await checkNumbers(call, statistic ?? '', runs, []);
  const earlier = labelled(research, stored.id, 'test');
  const known = earlier.find((test) => test.pValue === pValue && isSame(test.name, name));
  const draft = { name, pValue, statistic, run: runs[0] ?? '', plan: plan?.id, hypothesis: hypothesis?.id };
  const label = known?.label ?? enter(call, 'test', draft, earlier);
  const tests = gradeTests(research, stored, testsOf(research, stored.id));
  const { standing, qValue = 1 } = tests.find((test) => test.label === label) ?? {};
  return { test: label, standing, qValueSoFar: Number(formatProbability(qValue)), testsSoFar: tests.length };
}

interface FindingEntry {
  title: string;
  evidence: string;
  interpretation: string;
  runs: string[];
  tests: string[];
  hypotheses: string[];
  figures: string[];
  quotes: Quote[];
}

/** One with the title of an earlier one corrects it. */
export async function recordFinding(call: Call, entry: FindingEntry): Promise<object> {
  const { research, stored, dossier, by } = call;
  const { title, evidence, interpretation } = entry;
  const tests = recordsNamed(call, 'test', entry.tests);
  const hypotheses = recordsNamed(call, 'hypothesis', [
    ...entry.hypotheses,
    ...tests.map((test) => test.hypothesis),
  ]);
  const runs = [
    ...new Set([...runsNamed(call, entry.runs).map(({ id }) => id), ...tests.map(({ run }) => run)]),
  ];
  if (runs.length + entry.quotes.length === 0) throw new Problem('findingWithoutEvidence');
  const figures = await figuresNamed(call, entry.figures);
  const quotes = await checkQuotes(call, entry.quotes);
  const text = await checkIdentifiers(call, [title, evidence, interpretation].join('\n\n'));
  const quoted = quotes.map((quote) => quote.text);
  await checkNumbers(call, text, runs, quoted);
  checkStatedPValues(text, tests, quoted);

  const cited = [];
  for (const quote of quotes) {
    const { shelf } = await dossier.services.libraries.of(dossier.root);
    cited.push({
      source: addSource(research, shelf, { libraryKey: quote.entry.key }, by).id,
      text: quote.text,
    });
  }
  const ids = (records: { id: string }[]): string[] => [...new Set(records.map(({ id }) => id))];
  const draft = {
    title,
    evidence,
    interpretation,
    runs,
    figures,
    quotes: cited,
    tests: ids(tests),
    hypotheses: ids(hypotheses),
  };
  const earlier = labelled(research, stored.id, 'finding');
  const known = earlier.find((finding) => isSame(finding.title, title));
  if (known) research.correct('finding', known.id, draft, by);
  const retracted = quotes.filter((quote) => quote.entry.work.retracted).map((quote) => quote.entry.key);
  return {
    finding: known?.label ?? enter(call, 'finding', draft, earlier),
    ...(known && { corrected: true }),
    ...(retracted.length > 0 && { retracted }),
  };
}

export function saveSummary(
  call: Call,
  { headline, summary, answered }: { headline: string; summary: string; answered: boolean },
): object {
  const { research, stored, dossier } = call;
  if (answered && labelled(research, stored.id, 'finding').length === 0) {
    throw new Problem('answerWithoutFinding');
  }
  dossier.updateIteration(
    (last) => void Object.assign(last, { headline, summary, isSummarised: true, isAnswered: answered }),
  );
  return { saved: true, next: 'End your turn.' };
}

/** Its numbers must be those of the findings' and tests' runs, as a finding's must. */
export async function saveNarrative(call: Call, narrative: Narrative): Promise<object> {
  const { findings, tests } = knowledgeOf(call.research, call.stored.id);
  const runs = new Set([...findings.flatMap((finding) => finding.runs), ...tests.map(({ run }) => run)]);
  const quoted = findings.flatMap(({ quotes }) => quotes.map(({ text }) => text));
  const text = await checkIdentifiers(call, `${narrative.answer}\n\n${narrative.interpretation}`);
  await checkIdentifiers(
    call,
    [narrative.limitations, narrative.followUps, narrative.unresolved].flat().join('\n'),
  );
  await checkNumbers(call, text, [...runs], quoted);
  call.dossier.update({ narrative });
  return { saved: true, next: 'End your turn.' };
}
