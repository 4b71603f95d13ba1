import { z } from 'zod';
import { verifyRecords } from '../../provenance/verify.ts';
import { bounded, defineTool } from '../tool.ts';

export const runVerify = defineTool({
  name: 'run_verify',
  description: "Checks that the project's records and stored file versions are whole and unaltered.",
  input: z.object({}),
  readOnly: true,
  async run({ root }) {
    const { ok, heads, problems } = await verifyRecords(root);
    return { ok, heads, problems: bounded(problems.map(({ message }) => message)) };
  },
});
