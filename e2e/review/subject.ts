import { readDocument } from '../../main/review/documents/read.ts';
import { Sandbox } from '../support/sandbox.ts';

/** What a check is given for the first of some files, with no host and no records. */
export async function subjectOf(files: Record<string, string>, more: object = {}, sandbox = new Sandbox()) {
  sandbox.write(files);
  const root = sandbox.project;
  const document = await readDocument({ root, path: Object.keys(files)[0], ...more } as never);
  return { document, records: { root }, steps: [], ...more } as never;
}
