import type { ResearchKind, ResearchRecord } from '../../../shared/domain/research.ts';
import type { Run } from '../../../shared/domain/run.ts';
import { Shelf } from '../../literature/library/shelf.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { Target } from '../records/links.ts';
import { ResearchRecords } from '../records/research-records.ts';
import { allWithLibrary } from '../records/sources.ts';

/** One look at a project's research records, held in memory so that no check has to ask the index for each. */
export class Holdings {
  readonly project: ProjectRecords;
  /** In the ledger's order. */
  readonly revisions: ResearchRecord[];
  readonly #histories: Map<string, ResearchRecord[]>;
  readonly #current: Map<string, ResearchRecord>;
  readonly #byKind: Map<ResearchKind, ResearchRecord[]>;
  readonly #runs = new Map<string, Run | undefined>();

  constructor(project: ProjectRecords) {
    this.project = project;
    this.revisions = new ResearchRecords(project).revisions();
    this.#histories = Map.groupBy(this.revisions, ({ id }) => id);
    this.#current = new Map(this.revisions.map((record) => [record.id, record]));
    const sources = [...this.#current.values()].filter((record) => record.kind === 'source');
    for (const source of allWithLibrary(new Shelf(project.root), sources)) {
      this.#current.set(source.id, source);
    }
    this.#byKind = Map.groupBy(this.#current.values(), ({ kind }) => kind);
  }

  /** The last revision of each, the oldest record first. A source has what the library knows of it now. */
  all<Kind extends ResearchKind>(...kinds: Kind[]): ResearchRecord<Kind>[] {
    return kinds.flatMap((kind) => this.#byKind.get(kind) ?? []) as unknown as ResearchRecord<Kind>[];
  }

  current(): ResearchRecord[] {
    return [...this.#current.values()];
  }

  find(id: string): ResearchRecord | undefined {
    return this.#current.get(id);
  }

  historyOf<Record extends ResearchRecord>({ id }: Record): Record[] {
    return (this.#histories.get(id) ?? []) as Record[];
  }

  run(id: string | undefined): Run | undefined {
    if (id === undefined) return undefined;
    if (!this.#runs.has(id)) this.#runs.set(id, this.project.index.run(id));
    return this.#runs.get(id);
  }

  kindOf(id: string): Target | undefined {
    return this.find(id)?.kind ?? (this.run(id) && 'run');
  }
}
