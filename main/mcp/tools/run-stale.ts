import { z } from 'zod';
import { staleResults } from '../../provenance/trace.ts';
import { bounded, defineTool } from '../tool.ts';

export const runStale = defineTool({
  name: 'run_stale',
  description: 'The results that are out of date, each with the changed files that make it so.',
  input: z.object({}),
  readOnly: true,
  async run({ provenance, root }) {
    const results = await provenance.inFolder(root, staleResults);
    return { stale: bounded(results.map((result) => ({ ...result, because: bounded(result.because) }))) };
  },
});
