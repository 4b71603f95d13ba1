import { realpathSync } from 'node:fs';
import which from 'which';

/** The Node that a user's shell finds, which npm's scripts hide behind the packaged one. */
export const SYSTEM_NODE: string =
  which
    .sync('node', { all: true, nothrow: true })
    ?.find((file) => !realpathSync(file).includes('node_modules')) ?? process.execPath;
