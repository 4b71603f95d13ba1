import path from 'node:path';
import { onTestFinished } from 'vitest';
import { type JobName, runJob } from '../../main/inspect/jobs.ts';
import { Source } from '../../main/inspect/source.ts';
import { type Files, scratchFolder, writeFiles } from './scratch.ts';

/** Writes a file, and gives a way to ask its reader, in this process. */
export function readerOf(name: string, content: Files[string]) {
  const file = path.join(writeFiles(scratchFolder(), { [name]: content }), name);
  let source: Source | undefined;
  onTestFinished(() => source?.[Symbol.dispose]());
  return async (job: JobName, input: object = {}) => {
    source ??= new Source({ file, path: name });
    return await runJob(source, job, {
      reading: {},
      view: {},
      offset: 0,
      limit: 100,
      columnOffset: 0,
      columnLimit: 50,
      ...input,
    });
  };
}
