import { test } from 'vitest';
import { lacks } from '../support/requirements.ts';
import { trial } from './trial.ts';

const { BENCHTOP_FAULTS_SEED: seed = '1', BENCHTOP_FAULTS: count = '6' } = process.env;

test.skipIf(process.platform !== 'linux' || lacks('ipykernel'))(
  'a fault of each kind loses nothing that was acknowledged, and orphans no process',
  { timeout: 300_000 },
  (context) => trial({ seed, count: Number(count), hasOpenCode: false }, context),
);
