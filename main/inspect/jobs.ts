import type { TextRequest } from '../../shared/domain/inspection.ts';
import type { PlaneRequest } from '../../shared/domain/picture.ts';
import type { Place } from '../../shared/domain/structures.ts';
import type { JsonFolds, JsonSearch } from '../../shared/domain/json-tree.ts';
import type { ChartChoice, Reading, TableView } from '../../shared/domain/table.ts';
import { explainFormatError } from '../../shared/formats/format-error.ts';
import type { ServedAs } from './documents/web-page.ts';
import type { Source } from './source.ts';
import type { ExportRequest } from './tables/export.ts';
import { openTable, type PageRequest } from './tables/table.ts';

interface OfTable {
  reading: Reading;
}

interface OfRows extends OfTable {
  view: TableView;
}

/* oxlint-disable typescript/explicit-function-return-type -- Each job has the type of what it calls. */
/** All that can be asked about a file. A job loads only its own libraries, so that a reader starts quickly. */
const JOBS = {
  summary: async (source: Source, { reading }: OfTable) =>
    (await import('./summary.ts')).summarise(source, reading),
  text: async (source: Source, request: TextRequest) =>
    (await import('./documents/text.ts')).readText(source, request),
  mainText: async (source: Source, served: ServedAs) =>
    (await import('./documents/web-page.ts')).readMainText(source, served),
  references: async (source: Source) => (await import('./bibliography.ts')).readReferences(source),
  referenceFile: async (source: Source) =>
    (await import('../literature/library/reference-files.ts')).readReferenceFile(source),
  citedEntries: async (source: Source, { keys }: { keys: string[] }) =>
    (await import('../review/checks/citations/cited-entries.ts')).readCitedEntries(source, keys),
  pdfPages: async (source: Source) => (await import('./documents/text.ts')).readPdfPages(source),
  docx: async (source: Source) => (await import('./documents/docx.ts')).preparedDocx(source),
  deck: async (source: Source) => (await import('./documents/slides/deck.ts')).readDeck(source),
  slide: async (source: Source, { slide }: { slide: number }) =>
    (await import('./documents/slides/deck.ts')).readSlide(source, slide),
  notebook: async (source: Source) => (await import('./documents/notebook.ts')).notebook(source),
  cellOutputs: async (source: Source, request: { cell: number; offset: number }) =>
    (await import('./documents/notebook.ts')).cellOutputs(source, request),
  jsonRows: async (source: Source, { folds }: { folds: JsonFolds }) =>
    (await import('./documents/json.ts')).rows(source, folds),
  jsonValue: async (source: Source, { key }: { key: string }) =>
    (await import('./documents/json.ts')).value(source, key),
  findInJson: async (source: Source, search: JsonSearch) =>
    (await import('./documents/json.ts')).find(source, search),

  arrayTree: async (source: Source) => (await import('./arrays/arrays.ts')).arrayTree(source),
  arrayPreview: async (source: Source, { node }: { node: string }) =>
    (await import('./arrays/arrays.ts')).arrayPreview(source, node),
  fitsHeaders: async (source: Source) => (await import('./fits.ts')).fitsHeaders(source),
  fitsPlane: async (source: Source, request: PlaneRequest & { hdu: number }) =>
    (await import('./fits.ts')).fitsPlane(source, request),
  tiffPlane: async (source: Source, request: PlaneRequest & { channel: number }) =>
    (await import('./tiff.ts')).tiffPlane(source, request),
  trackExtents: async (source: Source) => (await import('./genome.ts')).trackExtents(source),

  molecule: async (source: Source, { record }: { record: number }) =>
    (await import('./structures.ts')).molecule(source, record),
  mesh: async (source: Source) => (await import('./structures.ts')).mesh(source),
  smiles: async (source: Source, { page }: { page: number }) =>
    (await import('./structures.ts')).smiles(source, page),
  sequences: async (source: Source, { page }: { page: number }) =>
    (await import('./sequences.ts')).listSequences(source, page),
  letters: async (source: Source, { record, part }: { record: number; part: number }) =>
    (await import('./sequences.ts')).readLetters(source, record, part),
  trackWindow: async (source: Source, { place }: { place: Place }) =>
    (await import('./track-window.ts')).trackWindow(source, place),
  findFeature: async (source: Source, { name }: { name: string }) =>
    (await import('./track-window.ts')).findFeature(source, name),

  densityOfStates: async (source: Source) => (await import('./studies.ts')).densityOfStates(source),
  bands: async (source: Source) => (await import('./studies.ts')).bands(source),
  coding: async (source: Source) => (await import('./studies.ts')).coding(source),
  anomaly: async (source: Source) => (await import('./studies.ts')).anomaly(source),
  phases: async (source: Source) => (await import('./studies.ts')).phases(source),

  tablePreview: async (source: Source, { reading }: OfTable) => (await openTable(source, reading)).preview(),
  tableDescription: async (source: Source, { reading }: OfTable) =>
    (await openTable(source, reading)).describe(),
  tableRows: async (source: Source, request: OfRows & PageRequest) =>
    (await openTable(source, request.reading)).page(request.view, request),
  tableExport: async (source: Source, request: OfRows & ExportRequest) =>
    (await import('./tables/export.ts')).exportRows(
      await openTable(source, request.reading),
      request.view,
      request,
    ),
  tableChart: async (source: Source, { reading, view, chart }: OfRows & { chart: ChartChoice }) =>
    (await import('./tables/chart.ts')).chartOf(await openTable(source, reading), view, chart),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [Source, infer Input] ? Input : object;
type JobResults = { [Name in JobName]: Awaited<ReturnType<(typeof JOBS)[Name]>> };
export type JobResult<Name extends JobName> = JobResults[Name];

/** Fails only with a problem that names the file. */
export async function runJob<Name extends JobName>(
  source: Source,
  name: Name,
  input: JobInput<Name>,
): Promise<JobResult<Name>> {
  const job = JOBS[name] as (source: Source, input: unknown) => Promise<JobResult<Name>>;
  try {
    return await job(source, input);
  } catch (error) {
    throw explainFormatError(error, source.path, source.format);
  }
}
