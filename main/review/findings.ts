import { type Dismissal, type Review, type ReviewFinding } from '../../shared/domain/review.ts';
import { sha256Of } from '../provenance/store/ledger-line.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import type { Remark } from './remark.ts';

const ID_LENGTH = 10;

/** Gives each remark its id. Those in the document come first, in its order. */
export function findingsOf(remarks: Remark[], sources: string[]): Map<Remark, ReviewFinding> {
  const rankOf = ({ place: { path } }: Remark): number =>
    sources.includes(path) ? sources.indexOf(path) : sources.length;
  const partOf = ({ place }: Remark): number => place.cell ?? place.page ?? 0;
  const inOrder = remarks.toSorted(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      a.place.path.localeCompare(b.place.path) ||
      partOf(a) - partOf(b) ||
      a.place.line - b.place.line,
  );
  const seen = new Map<string, number>();
  return new Map(
    inOrder.map((remark) => {
      const { check, severity, place, message, about = message } = remark;
      const subject = JSON.stringify([check, place.path, about]);
      const repeats = seen.get(subject) ?? 0;
      seen.set(subject, repeats + 1);
      return [
        remark,
        { check, severity, ...place, message, id: sha256Of(subject + repeats).slice(0, ID_LENGTH) },
      ];
    }),
  );
}

export function partDismissed(
  { index }: ProjectRecords,
  document: string,
  all: ReviewFinding[],
): Pick<Review, 'findings' | 'dismissed'> {
  const rows = index.all<Dismissal & { finding: string }>(
    'SELECT finding, reason, by, time FROM dismissals WHERE document = ? ORDER BY time, rowid',
    document,
  );
  const latest = new Map(rows.map(({ finding, ...dismissal }) => [finding, dismissal]));
  return {
    findings: all.filter(({ id }) => !latest.get(id)?.reason),
    dismissed: all.flatMap((finding) => {
      const dismissal = latest.get(finding.id);
      return dismissal?.reason ? { ...finding, ...dismissal } : [];
    }),
  };
}

/** Without a reason, the finding stands again. */
export function recordDismissal(
  records: ProjectRecords,
  document: string,
  { id, check }: Pick<ReviewFinding, 'id' | 'check'>,
  { reason, by }: { reason: string | null; by: string },
): void {
  records.append([{ type: 'dismissal', document, finding: id, check, reason, by, stored: [] }]);
}
