import type { Readers } from '../../inspect/readers.ts';
import type { Shelf } from '../../literature/library/shelf.ts';
import type { Means } from '../../literature/canvass.ts';
import type { Step } from '../../provenance/graph.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { ReviewedDocument } from '../documents/document.ts';
import type { Remark } from '../remark.ts';

export interface Subject {
  document: ReviewedDocument;
  records: ProjectRecords;
  /** The runs behind its numbers and figures, and every run behind those. */
  steps: Step[];
  shelf: Shelf;
  readers: Pick<Readers, 'run'>;
  /** Undefined offline. */
  searcher: Means | undefined;
  signal: AbortSignal | undefined;
}

/** Bad input is a remark, and never an exception. */
export type Check = (subject: Subject) => Remark[] | Promise<Remark[]>;
