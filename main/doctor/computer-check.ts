import { countPrograms } from '../computer/driver.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { Check } from './check.ts';

export const computerUse: Check = {
  id: 'computer',
  title: 'Computer use',
  essential: false,
  fix: 'Follow the steps for this system under Settings → Computer use, or switch it off there.',
  async examine({ stateDir, environment }) {
    // To try it would have macOS ask for a permission that the user has not wanted.
    if (!readSettings(stateDir).computerUse) return 'switched off';
    return `programs that can be seen: ${await countPrograms(stateDir, environment)}`;
  },
};
