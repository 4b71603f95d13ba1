import { z } from 'zod';
import { Sha256 } from '../domain/common.ts';
import { Trace } from '../domain/trace.ts';
import { ByteLimit, FileReference } from './files.ts';
import { method } from './method.ts';

export const provenance = {
  trace: method('view', 'GET /projects/{projectId}/trace', 'Say where a file came from')
    .input(FileReference)
    .output(Trace),

  version: method('view', 'GET /projects/{projectId}/versions/{sha256}', "Read a recorded version's bytes")
    .input(FileReference.extend({ sha256: Sha256, maxBytes: ByteLimit }))
    .output(z.file()),
};
