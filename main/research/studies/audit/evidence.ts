import type { ResearchRecord } from '../../../../shared/domain/research.ts';
import type { AuditFinding } from '../../../../shared/domain/study.ts';
import { nameOfKind } from '../../records/links.ts';
import { danglingLinks } from '../../records/rules.ts';
import { code, codes, quoted } from '../../wording.ts';
import { headlineOf } from '../cards.ts';
import type { Holdings } from '../holdings.ts';
import type { Survey } from '../survey.ts';

type Claim = ResearchRecord<'claim'>;
type Source = ResearchRecord<'source'>;

const PAPERS: Source['type'][] = ['paper', 'preprint', 'review'];

/** Those that it names, and those that its findings quote. */
function sourcesOf(holdings: Holdings, { sources, experiments }: Claim): Source[] {
  const quotes = experiments
    .map((id) => holdings.find(id))
    .flatMap((record) => (record?.kind === 'finding' ? record.quotes : []));
  return [...new Set([...sources, ...quotes.map(({ source }) => source)])]
    .map((id) => holdings.find(id))
    .filter((record) => record?.kind === 'source');
}

export function* checkClaims({ holdings, experiments }: Survey): Generator<AuditFinding> {
  const carriedOut = new Set(
    experiments
      .filter(({ results }) => results.some(({ id, status }) => id && status !== 'error'))
      .map(({ id }) => id),
  );
  const isEvidence = (id: string): boolean => {
    const record = holdings.find(id);
    if (record?.kind === 'experimentPlan') return carriedOut.has(id);
    if (record?.kind === 'experimentResult') return record.status !== 'error';
    return record !== undefined || holdings.run(id)?.status === 'ok';
  };
  for (const claim of holdings.all('claim')) {
    const { id: subject, text, status } = claim;
    const named = [...claim.sources, ...claim.experiments];
    if (status === 'unsupported') continue;
    if (status !== 'hypothesis' && !named.some(isEvidence)) {
      const why =
        named.length > 0
          ? `all that it names is missing, unfinished or broke down: ${codes(named)}`
          : 'names nothing';
      yield {
        check: 'claim.evidence',
        severity: 'critical',
        subject,
        evidence: `The claim ${quoted(text)} is ${status}, but ${why}.`,
        remedy: 'Name a source or a finished experiment, or correct its status to hypothesis or unsupported.',
      };
    }
    for (const source of sourcesOf(holdings, claim)) {
      if (source.correctionStatus !== 'retracted') continue;
      yield {
        check: 'claim.retracted',
        severity: 'critical',
        subject,
        evidence: `The claim ${quoted(text)} rests on ${quoted(source.title)} (${code(source.id)}), which was retracted.`,
        remedy: 'Correct the claim so that it rests on other evidence, or mark it as unsupported.',
      };
    }
    if (status === 'conflicted') {
      yield {
        check: 'claim.conflicted',
        severity: 'note',
        subject,
        evidence: `The evidence on ${quoted(text)} conflicts.`,
        remedy: 'Report both sides, and plan a test that would tell them apart.',
      };
    }
  }
}

export function* checkSources({ holdings }: Survey): Generator<AuditFinding> {
  const cited = new Set([
    ...holdings.all('claim').flatMap(({ sources }) => sources),
    ...holdings.all('finding').flatMap(({ quotes }) => quotes.map(({ source }) => source)),
  ]);
  const rejected = new Set(holdings.all('search').flatMap((search) => search.rejected));
  const carded = new Set(holdings.all('paperCard').map(({ source }) => source));
  for (const { id: subject, title, type } of holdings.all('source')) {
    if (!cited.has(subject) && !rejected.has(subject)) {
      yield {
        check: 'source.unused',
        severity: 'note',
        subject,
        evidence: `No claim or finding uses ${quoted(title)}.`,
        remedy: 'Name it in a claim, or among the rejected sources of a search.',
      };
    } else if (cited.has(subject) && PAPERS.includes(type) && !carded.has(subject)) {
      yield {
        check: 'source.card',
        severity: 'note',
        subject,
        evidence: `${quoted(title)} is used as evidence, and has no paper card.`,
        remedy: 'Read it, and record its question, method and limitations in a card.',
      };
    }
  }
}

/** Nothing can be entered that points at nothing, but a ledger file can go missing afterwards. */
export function* checkLinks({ holdings }: Survey): Generator<AuditFinding> {
  for (const record of holdings.current()) {
    const lost = danglingLinks(holdings, record).map(({ id }) => id);
    if (lost.length === 0) continue;
    const isLineage = record.kind === 'derivedDataset';
    yield {
      check: isLineage ? 'dataset.lineage' : 'record.dangling',
      severity: isLineage ? 'critical' : 'major',
      subject: record.id,
      evidence: `The ${nameOfKind(record.kind)} ${quoted(headlineOf(record))} names ${codes(lost)}, which the ledger does not have.`,
      remedy:
        'Bring back the missing file of `.benchtop/ledger/` from the machine that wrote it, or correct the record.',
    };
  }
}
