import path from 'node:path';
import {
  CrateCredits,
  type ExportFormat,
  type ExportPart,
  type ExportPreview,
  type Imported,
  type WithholdingReason,
} from '../../../shared/domain/exchange.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { exportProject, previewExport } from '../../exchange/export.ts';
import { importFrom } from '../../exchange/import.ts';
import { resolveLocations } from '../../platform/locations.ts';
import { expandHome } from '../../platform/paths.ts';
import type { ProjectFlags } from '../flags.ts';
import { printResult, warn } from '../output.ts';
import { inProject, shownSize, typedFile } from './project-records.ts';

const NAMED_IN_PREVIEW = 20;
const NAMED_AFTERWARDS = 5;

const PARTS: Record<ExportPart, string> = {
  files: 'Files',
  versions: 'Stored versions',
  logs: 'Logs',
  conversations: 'Conversations',
  records: 'Records',
};

const KINDS: Record<ExportPart, string> = {
  files: '',
  versions: 'a stored version of ',
  logs: 'the log of ',
  conversations: 'the conversation ',
  records: '',
};

const REASONS: Record<WithholdingReason, string> = {
  secret: 'Secrets',
  restricted: 'Restricted',
  copy: 'Copies of secret or restricted files',
  exposed: 'May quote a secret or restricted file',
  tooLarge: 'Above the size limit (see `benchtop storage`)',
  link: 'Links to folders, or to outside the project',
  tool: 'Tools and caches',
  earlierExport: 'Earlier exports',
  name: 'Names with a backslash, or that differ from another only in letter case',
  unreadable: 'Unreadable, or not ordinary files',
  notKept: 'Versions of which no copy was kept',
  declined: 'Left out as you asked',
};

interface ExportFlags extends ProjectFlags, CrateCredits {
  output?: string;
  format: ExportFormat;
  dryRun?: boolean;
  conversations: boolean;
  logs: boolean;
  force?: boolean;
}

export function exportCommand(files: string[], flags: ExportFlags): Promise<void> {
  const { output, format, conversations, logs, dryRun, force = false } = flags;
  const credits = CrateCredits.safeParse(flags);
  if (!credits.success) throw new Problem('invalidInput', { detail: describeIssues(credits.error.issues) });
  return inProject(flags, async (records) => {
    const paths = files.map((file) => typedFile(records.root, flags, file));
    const choice = { format, paths, conversations, logs, ...credits.data };
    if (dryRun) {
      const preview = await previewExport(records, choice);
      printResult(flags, preview, () => describePreview(preview, 'Would leave', NAMED_IN_PREVIEW));
      return;
    }
    if (!output) throw new Problem('exportOutputMissing');
    const delivery = { output: absolute(output), overwrite: force, signal: interruption() };
    const exported = await exportProject(records, choice, delivery);
    const { zip } = exported;
    const ending = `Wrote ${exported.path}${zip ? ` (${shownSize(zip.size)})\nSHA-256: ${zip.sha256}` : ''}`;
    printResult(
      flags,
      exported,
      () => `${describePreview(exported, 'Exported', NAMED_AFTERWARDS)}\n\n${ending}`,
    );
  });
}

export async function importCommand(
  source: string,
  flags: ProjectFlags & { allowExpansion?: boolean },
): Promise<void> {
  const imported = await importFrom(absolute(source), resolveLocations(flags).stateDir, {
    directory: flags.directory && absolute(flags.directory),
    parent: path.resolve(),
    allowExpansion: flags.allowExpansion ?? false,
    signal: interruption(),
  });
  for (const { message } of imported.notes) warn(message);
  printResult(flags, imported, describeImport);
  if (!imported.intact) process.exitCode = 1;
}

/** A shell leaves the `~` in `--output=~/x`. */
function absolute(typed: string): string {
  return path.resolve(expandHome(typed));
}

/** The first Ctrl+C lets the draft be removed. A second one ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
  return controller.signal;
}

function describePreview(preview: ExportPreview, verb: string, named: number): string {
  type Group = Omit<ExportPreview['leaving'][number], 'part'>;
  const describe = (label: string, { count, bytes }: Group, names: string[]): string[] => {
    const distinct = [...new Set(names)].map((name) => name.replaceAll('\n', '\\n'));
    const rest = distinct.length > named ? [`and ${distinct.length - named} more (see --json)`] : [];
    return [
      `  ${label}: ${count}${bytes > 0 ? `, ${shownSize(bytes)}` : ''}`,
      ...[...distinct.slice(0, named), ...rest].map((line) => `    ${line}`),
    ];
  };
  const leaving = preview.leaving.flatMap((group) =>
    describe(PARTS[group.part], group, group.part === 'records' ? [] : group.items.map(({ name }) => name)),
  );
  const withheld = preview.withheld.flatMap((group) =>
    describe(
      REASONS[group.reason],
      group,
      group.items.map(({ name, part }) => KINDS[part] + name),
    ),
  );
  const sections = [
    [`${verb}: ${shownSize(preview.bytes)}. Runs: ${preview.runs}.`, ...leaving],
    withheld.length > 0 ? ['Withheld:', ...withheld] : [],
    preview.cautions.length > 0
      ? ['Before you send it:', ...preview.cautions.map(({ message }) => `  ${message}`)]
      : [],
  ];
  return sections
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

function describeImport({
  source,
  path: folder,
  files,
  runs,
  versions,
  conversations,
  intact,
}: Imported): string {
  if (source === 'open-science-desktop') {
    if (runs + versions === 0) return `Nothing new was added to ${folder}.`;
    return `Added history to ${folder}. Runs: ${runs}. File versions: ${versions}.\nIt records no inputs, so it cannot be reproduced.`;
  }
  return [
    `Imported into ${folder}`,
    `Files: ${files}. Runs: ${runs}. Stored versions: ${versions}. Conversations: ${conversations}.`,
    intact
      ? 'Every byte matches its hash. Nothing was run.'
      : 'The records are damaged, as listed above. Nothing was run.',
  ].join('\n');
}
