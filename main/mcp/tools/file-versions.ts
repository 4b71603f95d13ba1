import { z } from 'zod';
import { Problem } from '../../../shared/problems/problem.ts';
import { quoteArguments } from '../../platform/shell.ts';
import { fileHistory as historyOf, restoreVersion } from '../../provenance/history.ts';
import { bounded, defineTool, PathInput } from '../tool.ts';

export const fileHistory = defineTool({
  name: 'file_history',
  description: "A file's versions, newest first. One that is stored can be brought back with file_restore.",
  input: z.object({ path: PathInput }),
  readOnly: true,
  async run({ provenance, root }, { path }) {
    const versions = await provenance.inFolder(root, (records) => historyOf(records, path));
    return { versions: bounded(versions.toReversed().map(({ actor: _actor, ...version }) => version)) };
  },
});

export const fileRestore = defineTool({
  name: 'file_restore',
  description:
    'Brings back a version of a file. The present content is kept in its history. The user is asked first.',
  input: z.object({ path: PathInput, version: z.int().describe('Its number in file_history') }),
  readOnly: false,
  async run({ provenance, root, findCaller }, { path, version }) {
    const command = quoteArguments(['benchtop', 'restore', path, String(version)]);
    const caller = await findCaller();
    if (!(await caller.approves({ command, needsPerson: false }))) throw new Problem('toolDenied');
    const { sha256 } = await provenance.inFolder(root, (records) =>
      restoreVersion(records, path, String(version)),
    );
    provenance.announce(root);
    return { path, version, sha256 };
  },
});
