import { statSync } from 'node:fs';
import { z } from 'zod';
import { Problem } from '../../../shared/problems/problem.ts';
import { refuseConfidential } from '../../files/permitted.ts';
import { projectPathOf } from '../../files/places.ts';
import { resolveInProject } from '../../files/project-file.ts';
import { pathWithin } from '../../platform/paths.ts';
import { recordVersions } from '../../provenance/versions.ts';
import { clipped } from '../wording.ts';
import type { Dossier, Stored } from './dossier.ts';

const OUTLINED_FILES = 10;
const OUTLINED_SHEETS = 5;
const OUTLINE_OF_FILE = 1500;
const OUTLINE_LENGTH = 8000;

const Shape = z.object({
  format: z.string(),
  rows: z.number().optional(),
  header: z.array(z.string()).optional(),
  sheets: z.array(z.object({ name: z.string() })).optional(),
  reading: z.object({ sheet: z.string().optional() }).optional(),
});
type Shape = z.infer<typeof Shape>;

/** The data's own names in the project, behind any links. */
export function locateData(root: string, typed: string[], folder: string): string[] {
  const paths = typed.map((each) => {
    const file = resolveInProject(root, each);
    refuseConfidential(root, each);
    if (pathWithin(file, `${root}/${folder}`) !== undefined) {
      throw new Problem('dataHoldsResults', { path: each });
    }
    return projectPathOf(root, file);
  });
  return [...new Set(paths)];
}

/** Notes the version of each file, and its columns. No value is shown, since the plan must come before any look. */
export async function surveyData(
  dossier: Dossier,
  signal: AbortSignal,
): Promise<Pick<Stored, 'outline' | 'dataVersions'>> {
  const { services, root } = dossier;
  const { data } = dossier.read();
  const files = data.filter((path) => statSync(resolveInProject(root, path)).isFile());
  const dataVersions = await services.provenance.inFolder(root, async (records) => {
    await recordVersions(records, files, 'outside');
    return files.flatMap((path) => {
      const sha256 = records.index.lastSighting(path)?.sha256;
      return sha256 ? [{ path, sha256 }] : [];
    });
  });
  const lines: string[] = [];
  for (const [position, path] of data.entries()) {
    const isOutlined = position < OUTLINED_FILES && files.includes(path);
    const shape = isOutlined ? await shapeOf(dossier, path, signal) : '';
    lines.push(
      clipped(`- ${JSON.stringify(path)}${files.includes(path) ? shape : ', a folder'}`, OUTLINE_OF_FILE),
    );
  }
  return { dataVersions, outline: clipped(lines.join('\n'), OUTLINE_LENGTH) };
}

async function shapeOf(dossier: Dossier, path: string, signal: AbortSignal): Promise<string> {
  const shape = await readShape(dossier, path, undefined, signal);
  if (!shape) return '';
  if (!shape.sheets || shape.sheets.length === 1) return `, ${shape.format}${columnsOf(shape)}`;
  // The first sheet is often a cover.
  const sheets: string[] = [];
  for (const { name } of shape.sheets.slice(0, OUTLINED_SHEETS)) {
    const sheet = name === shape.reading?.sheet ? shape : await readShape(dossier, path, name, signal);
    sheets.push(`the sheet ${JSON.stringify(name)}${columnsOf(sheet)}`);
  }
  return `, ${shape.format}: ${sheets.join('; ')}`;
}

function columnsOf(shape: Shape | undefined): string {
  return shape?.header ? `, ${shape.rows} rows, with the columns ${JSON.stringify(shape.header)}` : '';
}

/** A file that we cannot read may be no trouble to the agent's code. */
async function readShape(
  { services, root }: Dossier,
  path: string,
  sheet: string | undefined,
  signal: AbortSignal,
): Promise<Shape | undefined> {
  const target = { path, file: resolveInProject(root, path) };
  const [read] = await Promise.allSettled([
    services.readers.run(target, 'summary', { reading: { sheet } }, signal),
  ]);
  return read.status === 'fulfilled' ? Shape.safeParse(read.value).data : undefined;
}

/** The sandbox keeps the agent from the data. This also catches a person, a sync, and an agent with no sandbox. */
export async function refuseChangedData(dossier: Dossier): Promise<void> {
  const { dataVersions } = dossier.read();
  await dossier.services.provenance.inFolder(dossier.root, async ({ files }) => {
    for (const { path, sha256 } of dataVersions) {
      if ((await files.identify(path))?.sha256 !== sha256) throw new Problem('dataChanged', { path });
    }
  });
}
