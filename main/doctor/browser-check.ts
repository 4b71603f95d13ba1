import { readSettings } from '../settings/settings-store.ts';
import type { Check } from './check.ts';

export const browser: Check = {
  id: 'browser',
  title: 'Browser',
  essential: false,
  fix: 'Install Chrome, Edge, Brave or Chromium, and check the choice under Settings → Browser.',
  async examine({ stateDir, environment }) {
    const settings = readSettings(stateDir);
    if (settings.browserMode === 'off') return 'switched off';
    // Both modules load Playwright, which is slow.
    if (settings.browserMode === 'chrome') {
      const { offeredEndpoints } = await import('../browser/users-chrome.ts');
      // To connect would have Chrome ask its user.
      if (offeredEndpoints(settings, environment).length > 0) {
        return 'your own Chrome has offered a connection';
      }
      throw new Error('your Chrome offers no connection; switch on chrome://inspect/#remote-debugging');
    }
    const { findBrowser, launchBrowser } = await import('../browser/own-browser.ts');
    const program = findBrowser(settings, environment);
    await using connection = await launchBrowser({ program, environment });
    const { context } = await connection.place();
    return `${program} starts, at version ${context.browser()?.version()}`;
  },
};
