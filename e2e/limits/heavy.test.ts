import { describe } from 'vitest';
import { lacks } from '../support/requirements.ts';
import { tryLimits } from './suite.ts';

describe.skipIf(lacks('chromium', 'ipykernel', 'bubblewrap'))('just beyond its limit', () => {
  tryLimits({ heavy: true });
});
