import { test } from 'vitest';
import { lacks } from '../support/requirements.ts';
import { trial } from './trial.ts';

const { BENCHTOP_FAULTS_SEED: seed = '1', BENCHTOP_FAULTS: count = '200' } = process.env;

test.skipIf(process.platform !== 'linux' || lacks('ipykernel'))(
  `${count} faults lose nothing that was acknowledged, and orphan no process`,
  { timeout: 300_000 + Number(count) * 15_000 },
  (context) => trial({ seed, count: Number(count), hasOpenCode: true }, context),
);
