import { z } from 'zod';
import { bounded, defineTool, PathInput } from '../tool.ts';

export const runTrace = defineTool({
  name: 'run_trace',
  description:
    'Where a file came from: the recorded command that made it, what that read, and every file upstream. ' +
    'The state is current, stale (an input changed since), modified (edited since) or untracked (no command made it).',
  input: z.object({ path: PathInput }),
  readOnly: true,
  async run({ provenance, root }, input) {
    const { path, sha256, state, run, inputs, upstream, reproduction, download } = await provenance.trace(
      root,
      input.path,
    );
    return {
      path,
      state,
      run: run && {
        id: run.id,
        command: run.command,
        ...(run.notebook?.cells && {
          notebook: run.notebook.path,
          earlierCells: run.notebook.cells.length - 1,
        }),
        ranOn: run.remote?.machine,
        folder: run.folder,
        exitCode: run.exitCode,
        endedAt: run.endedAt,
        notObserved: run.blindSpots.map(({ message }) => message),
      },
      inputs: bounded(
        inputs.map(({ path: file, role, evidence, changed }) => ({ path: file, role, evidence, changed })),
      ),
      upstream: bounded(upstream),
      reproduced: reproduction && { verdict: reproduction.verdict, at: reproduction.endedAt },
      ...(download && {
        fetched: {
          from: download.from,
          requests: bounded(download.requests.map(({ url, time }) => `${time} ${url}`)),
          notes: download.notes,
          incomplete: download.incomplete,
          editedSince: download.sha256 !== sha256,
        },
      }),
    };
  },
});
