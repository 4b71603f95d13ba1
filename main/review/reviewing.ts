import type { Review } from '../../shared/domain/review.ts';
import type { Readers } from '../inspect/readers.ts';
import { Shelf } from '../literature/library/shelf.ts';
import { ancestry, Graph } from '../provenance/graph.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import type { SourceClient } from '../sources/source-client.ts';
import { CHECKS } from './checks/all.ts';
import { readDocument } from './documents/read.ts';
import { checkFigures, type Reproduce } from './figures.ts';
import { findingsOf, partDismissed } from './findings.ts';
import { checkNumbers } from './numbers/numbers.ts';

export interface ReviewMeans {
  readers: Pick<Readers, 'run'>;
  sources: SourceClient;
}

export interface ReviewRequest {
  /** Absolute, or relative to the project. */
  path: string;
  offline?: boolean;
  reproduce?: Reproduce;
  signal?: AbortSignal;
}

/** Checks a document against the project's records. It asks no model. */
export async function reviewDocument(
  records: ProjectRecords,
  { readers, sources }: ReviewMeans,
  { path, offline = false, reproduce, signal }: ReviewRequest,
): Promise<Review> {
  const { root } = records;
  const document = await readDocument({ root, path, readers, signal });
  const graph = new Graph(records);
  const shelf = new Shelf(root);
  const figures = await checkFigures({ document, records, graph, reproduce });
  const numbers = await checkNumbers({ document, records, graph, shelf, figureSteps: figures.steps });
  const subject = {
    document,
    records,
    shelf,
    readers,
    signal,
    steps: [...new Set([...figures.steps, ...numbers.steps].flatMap(ancestry))],
    searcher: offline ? undefined : { sources, signal },
  };
  const others = await Promise.all(CHECKS.map(async (check) => await check(subject)));
  const findings = findingsOf(
    [...document.faults, ...numbers.remarks, ...figures.remarks, ...others.flat()],
    document.sources,
  );
  const keys = document.passages.flatMap(({ spans }) => spans.flatMap(({ key }) => key ?? []));
  return {
    path: document.path,
    offline,
    ...partDismissed(records, document.path, [...findings.values()]),
    numbers: numbers.numbers.map(({ remark, ...number }) => ({
      ...number,
      finding: remark && findings.get(remark)?.id,
    })),
    figures: figures.figures,
    citations: new Set(keys).size,
    passages: document.passages.map(({ kind, text, place, level, grid, tex }) => ({
      kind,
      text,
      place,
      level,
      grid,
      tex,
    })),
  };
}
