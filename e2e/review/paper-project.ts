import { runJob } from '../../main/inspect/jobs.ts';
import { Source } from '../../main/inspect/source.ts';
import { ProjectRecords } from '../../main/provenance/store/project-records.ts';
import { reviewDocument } from '../../main/review/reviewing.ts';
import { SourceClient } from '../../main/sources/source-client.ts';
import type { Review } from '../../shared/domain/review.ts';
import { enterRun } from '../support/made-up-runs.ts';
import { type Files, writeFiles } from '../support/scratch.ts';

const readers = {
  async run(target, job, input) {
    using source = new Source(target);
    return await runJob(source, job, input);
  },
};

/** A project whose ledger is written directly, and reviewed in this process. */
export class PaperProject implements Disposable {
  readonly records: ProjectRecords;

  constructor(root: string, stateDir: string) {
    this.records = new ProjectRecords({ root, stateDir });
  }

  [Symbol.dispose](): void {
    this.records[Symbol.dispose]();
  }

  write(files: Files = {}): void {
    writeFiles(this.records.root, files);
  }

  /** Writes the run's files too. */
  run(sketch: Parameters<typeof enterRun>[1] = {}): Promise<string> {
    this.write({ ...sketch.reads, ...sketch.writes });
    return enterRun(this.records, sketch);
  }

  review(file: string, content?: string): Promise<Review> {
    if (content !== undefined) this.write({ [file]: content });
    const sources = new SourceClient({ stateDir: this.records.stateDir, environment: Promise.resolve({}) });
    return reviewDocument(this.records, { readers, sources }, { path: file, offline: true });
  }
}
