import type { ReviewedNumber } from '../../../shared/domain/review.ts';
import type { Shelf } from '../../literature/library/shelf.ts';
import type { Graph, Step } from '../../provenance/graph.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import { placeIn, type ReviewedDocument } from '../documents/document.ts';
import type { Remark } from '../remark.ts';
import { CitedTexts } from './cited-texts.ts';
import { mentionsIn } from './mentions.ts';
import { MAX_FILE_BYTES, projectOrigins } from './origins.ts';
import { remarkOn, sourceOf } from './remarks.ts';
import { Tracer } from './tracer.ts';

const MAX_NUMBERS = 20_000;

interface Request {
  document: ReviewedDocument;
  records: ProjectRecords;
  graph: Graph;
  shelf: Shelf;
  /** The runs that made its figures. */
  figureSteps: Step[];
}

interface Outcome {
  numbers: (ReviewedNumber & { remark: Remark | undefined })[];
  remarks: Remark[];
  steps: Step[];
}

export async function checkNumbers({
  document,
  records,
  graph,
  shelf,
  figureSteps,
}: Request): Promise<Outcome> {
  const { passages, path, sources } = document;
  const mentions = mentionsIn(passages);
  if (mentions.length === 0) return { numbers: [], remarks: [], steps: [] };
  const { origins, leftOut } = await projectOrigins(records, sources);
  const text = passages.map((passage) => passage.text).join('\n');
  const names = new Set(text.match(/[\w-]+\.[a-z]+/gi));
  const tied = [
    ...sources,
    ...figureSteps.flatMap(({ run }) => run.outputs.map((output) => output.path)),
    ...origins.flatMap((origin) =>
      origin.path && names.has(origin.path.split('/').at(-1) ?? '') ? origin.path : [],
    ),
  ];
  const tracer = new Tracer({ records, graph, origins, tied, cited: new CitedTexts(shelf, text) });

  const staleSources = new Map<string, Remark>();
  const numbers = (await tracer.traceAll(mentions.slice(0, MAX_NUMBERS), figureSteps)).flatMap((tracing) => {
    const { mention, state, source } = tracing;
    const passage = passages[mention.passage];
    if (!passage) return [];
    const place = placeIn(passage, mention.start);
    let remark = remarkOn(records, tracing, place);
    if (remark && tracing.because) {
      staleSources.set(remark.message, (remark = staleSources.get(remark.message) ?? remark));
    }
    return {
      ...place,
      text: mention.text,
      passage: mention.passage,
      start: mention.start,
      state,
      source: source ? sourceOf(records, source) : null,
      remark,
    };
  });

  const remarks = [...new Set(numbers.flatMap(({ remark }) => remark ?? []))];
  const place = { path, line: 1 };
  if (mentions.length > MAX_NUMBERS) {
    const message = `Only the first ${MAX_NUMBERS.toLocaleString('en')} numbers were checked. Review its parts one by one.`;
    remarks.push({ check: 'number.unread', severity: 'error', place, message });
  }
  if (leftOut > 0 && numbers.some(({ state }) => state === 'untraced')) {
    const message = `Outputs above ${MAX_FILE_BYTES / 2 ** 20} MB, or beyond a million values in all, were not searched (${leftOut} here). Save what you quote in a small file of results.`;
    remarks.push({ check: 'number.unsearched', severity: 'note', place, message });
  }
  return { numbers, remarks, steps: tracer.steps };
}
