import { Driver } from '../computer/driver.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { Check } from './check.ts';

export const computerUse: Check = {
  id: 'computer',
  title: 'Computer use',
  essential: false,
  fix: 'Follow the steps for this system under Settings → Computer use, or switch it off there.',
  async examine({ stateDir, environment }) {
    const settings = readSettings(stateDir);
    // To try it would have macOS ask for a permission that the user has not wanted.
    if (!settings.computerUse) return 'switched off';
    using driver = new Driver(environment, () => settings.computerWaitSeconds);
    return `programs that can be seen: ${(await driver.run('listApps')).length}`;
  },
};
