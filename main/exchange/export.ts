import path from 'node:path';
import type { Exported, ExportFormat, ExportPreview } from '../../shared/domain/exchange.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { pathWithin } from '../platform/paths.ts';
import { recordsPath } from '../projects/project-folder.ts';
import { realPath } from '../provenance/recorded-path.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { maskFor } from '../runs/masking.ts';
import { MAX_ENTRIES } from './archive/manifest.ts';
import { planArchive } from './archive/plan.ts';
import { planCrate } from './crate/plan.ts';
import { freePath } from './free-path.ts';
import { readLedger } from './ledgers.ts';
import { plainName } from './names.ts';
import { checkDestination, type Destination, writeExport } from './output/destination.ts';
import type { Plan, Planning } from './plan.ts';
import { Screen } from './selection/screen.ts';
import { Tally } from './selection/tally.ts';

const FORMATS: Record<ExportFormat, { extension: string; plan: (planning: Planning) => Promise<Plan> }> = {
  archive: { extension: '.benchtop.zip', plan: planArchive },
  'ro-crate': { extension: '.crate.zip', plan: planCrate },
};

type Choice = Planning['choice'];

export interface Delivery {
  /** Absolute. */
  output: string;
  overwrite: boolean;
  signal?: AbortSignal;
}

export async function previewExport(records: ProjectRecords, choice: Choice): Promise<ExportPreview> {
  return (await planExport(records, choice)).preview;
}

export async function exportProject(
  records: ProjectRecords,
  choice: Choice,
  { output, overwrite, signal = new AbortController().signal }: Delivery,
): Promise<Exported> {
  if (pathWithin(recordsPath(records.root), realPath(output)) !== undefined) {
    throw new Problem('exportIntoRecords', { path: output });
  }
  const kind = choice.format === 'ro-crate' && !/\.zip$/i.test(output) ? 'folder' : 'zip';
  const destination: Destination = { path: output, kind, overwrite };
  checkDestination(destination);
  const { preview, write } = await planExport(records, choice);
  return { path: output, zip: await writeExport(destination, write, signal), ...preview };
}

/** A name in the workspace that nothing has yet. */
export function defaultOutput(workspace: string, root: string, format: ExportFormat): string {
  return freePath(path.join(workspace, 'Exports'), datedName(root), FORMATS[format].extension);
}

function datedName(root: string): string {
  // Swedish dates read like ISO ones, in the local time zone.
  return `${plainName(path.basename(root))}-${new Date().toLocaleDateString('sv')}`;
}

async function planExport(
  records: ProjectRecords,
  choice: Choice,
): Promise<{ preview: ExportPreview; write: Plan['write'] }> {
  const ledger = readLedger(records.root);
  // The screen reads the index, which must know of every record that leaves.
  records.index.catchUp();
  const screen = await Screen.of(records);
  const tally = new Tally();
  const mask = maskFor(process.env);
  const { extension, plan } = FORMATS[choice.format];
  const { runs, cautions, write } = await plan({ records, choice, ledger, screen, tally, mask });
  if (tally.leaving.length > MAX_ENTRIES) {
    throw new Problem('tooManyToExport', { count: tally.leaving.length, limit: MAX_ENTRIES });
  }
  const preview: ExportPreview = {
    format: choice.format,
    suggestedName: datedName(records.root) + extension,
    runs: runs.length,
    ...tally.summary(),
    cautions: [...cautions, ...tally.cautions(runs, screen.survey.restrictions, mask)],
  };
  return { preview, write };
}
