import { z } from 'zod';
import { ExportFormat, type ExportPreview } from '../../../shared/domain/exchange.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { defaultOutput, exportProject, previewExport } from '../../exchange/export.ts';
import { quoteArguments } from '../../platform/shell.ts';
import { bounded, defineTool, PathInput } from '../tool.ts';

export const projectExport = defineTool({
  name: 'project_export',
  description:
    "Writes a ZIP in the user's workspace, for them to send: an archive for another Benchtop, or an RO-Crate of " +
    'results that a reviewer can check without it. Secrets and restricted files are withheld. The user is asked ' +
    'first. Tell them the path and the cautions.',
  input: z.object({
    format: ExportFormat,
    paths: z.array(PathInput).default([]).describe('Only the evidence behind these. None means everything'),
    conversations: z.boolean().default(false),
    dryRun: z.boolean().default(false).describe('Only say what would leave'),
  }),
  readOnly: false,
  async run({ provenance, root, workspace, findCaller }, { dryRun, ...wish }) {
    const choice = { ...wish, logs: true };
    if (dryRun) {
      return summarise(await provenance.inFolder(root, (records) => previewExport(records, choice)));
    }
    const output = defaultOutput(workspace, root, wish.format);
    const flags = [
      '--format',
      wish.format,
      '--output',
      output,
      ...(wish.conversations ? [] : ['--no-conversations']),
    ];
    const command = quoteArguments(['benchtop', 'export', ...flags, ...wish.paths]);
    const caller = await findCaller();
    if (!(await caller.approves({ command, needsPerson: true }))) throw new Problem('toolDenied');
    const exported = await provenance.inFolder(root, (records) =>
      exportProject(records, choice, { output, overwrite: false }),
    );
    return { path: exported.path, ...summarise(exported) };
  },
});

/** The names of withheld files may be confidential, so a model is told only how many there are. */
function summarise({ runs, bytes, leaving, withheld, cautions }: ExportPreview): object {
  return {
    runs,
    bytes,
    leaving: Object.fromEntries(leaving.map(({ part, count }) => [part, count])),
    files: bounded(leaving.find(({ part }) => part === 'files')?.items.map(({ name }) => name) ?? []),
    withheld: Object.fromEntries(withheld.map(({ reason, count }) => [reason, count])),
    cautions: cautions.map(({ message }) => message),
  };
}
