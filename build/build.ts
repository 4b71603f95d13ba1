import { parseArgs } from 'node:util';
import { buildOutdated, buildTargets } from './builder.ts';
import { TARGETS } from './targets.ts';

const { values } = parseArgs({ options: { outdated: { type: 'boolean' } } });

await (values.outdated ? buildOutdated() : buildTargets(TARGETS));
