import type { ResearchRecord } from '../../../../shared/domain/research.ts';
import type { AuditFinding } from '../../../../shared/domain/study.ts';
import { code, quoted, shortHash } from '../../wording.ts';
import type { Survey } from '../survey.ts';

type Derived = ResearchRecord<'derivedDataset'>;

const CHECKSUM = /^sha256:([0-9a-f]{64})$/;

export async function checkDatasets({ holdings }: Survey): Promise<AuditFinding[]> {
  const { files, index } = holdings.project;
  const broken = { check: 'dataset.lineage', severity: 'critical' } as const;
  const findings = inCircles(holdings.all('derivedDataset')).map(({ id, description }): AuditFinding => ({
    ...broken,
    subject: id,
    evidence: `The parents of ${quoted(description)} lead in a circle.`,
    remedy: 'Correct the parents, so that they lead back to a source dataset.',
  }));
  for (const { id, description, location, identity = '' } of holdings.all(
    'sourceDataset',
    'derivedDataset',
  )) {
    const recorded = CHECKSUM.exec(identity)?.[1];
    // Only a file that the ledger has seen is the project's. Any other location is an address.
    if (!recorded || !location || !index.lastSighting(location)) continue;
    const present = (await files.identify(location))?.sha256;
    if (present === recorded) continue;
    const now = present ? `is now ${shortHash(present)}` : 'is gone';
    findings.push({
      ...broken,
      subject: id,
      evidence: `${quoted(description)} was recorded with the hash ${shortHash(recorded)}, and ${code(location)} ${now}.`,
      remedy:
        "Restore that version from the file's history, or correct the dataset and give the reason in its notes.",
    });
  }
  return findings;
}

/** What is left once every dataset whose parents are settled has been taken away. Two machines' corrections can do it. */
function inCircles(datasets: Derived[]): Derived[] {
  const ids = new Set(datasets.map(({ id }) => id));
  const waiting = new Map(datasets.map(({ id, parents }) => [id, new Set(parents).intersection(ids)]));
  const children = Map.groupBy(
    datasets.flatMap(({ id, parents }) => parents.map((parent) => ({ id, parent }))),
    ({ parent }) => parent,
  );
  const settled = new Set([...ids].filter((id) => waiting.get(id)?.size === 0));
  for (const parent of settled) {
    for (const { id } of children.get(parent) ?? []) {
      waiting.get(id)?.delete(parent);
      if (waiting.get(id)?.size === 0) settled.add(id);
    }
  }
  return datasets.filter(({ id }) => !settled.has(id));
}
