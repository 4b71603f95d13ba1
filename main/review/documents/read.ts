import { type ReviewedKind, reviewedKindOf } from '../../../shared/domain/reviewed-kind.ts';
import { explainFormatError } from '../../../shared/formats/format-error.ts';
import { parseNotebook } from '../../../shared/formats/notebook.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { permittedFile } from '../../files/permitted.ts';
import { projectPathOf } from '../../files/places.ts';
import type { Readers } from '../../inspect/readers.ts';
import { bibliographiesBeside, readSource, sourcesOf } from '../../manuscripts/sources.ts';
import type { ReviewedDocument } from './document.ts';
import { LatexReader } from './latex.ts';
import { readMarkdown } from './markdown.ts';
import { readPdf } from './pdf.ts';
import { Reading, TooManyFaults } from './reading.ts';
import { Sources, textOf } from './sources.ts';
import { TypstReader } from './typst.ts';

export const MAX_NOTEBOOK_BYTES = 100 * 2 ** 20;

interface Request {
  root: string;
  path: string;
  readers: Pick<Readers, 'run'>;
  signal?: AbortSignal;
}

const READERS: Record<ReviewedKind, (reading: Reading, request: Request) => void | Promise<void>> = {
  markdown: (reading, { root, path }) => readMarkdown(reading, root, textOf(root, path), { path, line: 1 }),
  latex: (reading, { root, path }) => new LatexReader(reading, new Sources(reading, root, path)).read(),
  typst(reading, { root, path }) {
    const wholeText = sourcesOf(root, path).sources.map((file) => readSource(root, file));
    new TypstReader(reading, new Sources(reading, root, path), wholeText.join('\n')).read();
  },
  notebook(reading, { root, path }) {
    const { cells } = parseNotebook(textOf(root, path, MAX_NOTEBOOK_BYTES));
    for (const [index, { type, source }] of cells.entries()) {
      if (type === 'markdown') readMarkdown(reading, root, source, { path, cell: index + 1, line: 1 });
    }
  },
  pdf: async (reading, { root, path, readers, signal }) =>
    readPdf(reading, path, await readers.run(permittedFile(root, path), 'pdfPages', {}, signal)),
  script: () => undefined,
};

/** A file that is missing, restricted or of another kind is refused. One that is malformed has faults. */
export async function readDocument(request: Request): Promise<ReviewedDocument> {
  const { root, signal } = request;
  const typed = projectPathOf(root, permittedFile(root, request.path).file);
  const kind = reviewedKindOf(typed);
  if (!kind) throw new Problem('notReviewable', { path: typed });
  const path = kind === 'latex' || kind === 'typst' ? sourcesOf(root, typed).main : typed;
  const reading = new Reading();
  const place = { path, line: 1 };
  try {
    await READERS[kind](reading, { ...request, path });
  } catch (error) {
    signal?.throwIfAborted();
    const format = kind === 'pdf' || kind === 'notebook' ? kind : 'text';
    if (!(error instanceof TooManyFaults)) {
      reading.fault(place, explainFormatError(error, path, format).message);
    }
  }
  if (reading.bibliographies.length === 0 && kind !== 'pdf') {
    for (const file of bibliographiesBeside(root, path)) {
      reading.bibliographies.push({ name: file, file, place });
    }
  }
  return reading.finish(kind, path);
}
