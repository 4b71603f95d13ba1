import axe from 'axe-core';
import { describe, expect } from 'vitest';
import { screenshot } from '../support/browser.ts';
import { settle, walk } from './chapter.ts';
import { overflows, violations, WCAG } from './faults.ts';
import { PHONE, type Stage } from './stage.ts';
import { TOUR } from './tour.ts';

const SETTING = { viewport: { width: 1000, height: 700 }, withSidebar: false };

/** Only contrast depends on the theme. German has the longest words. */
const LOOKS = {
  light: { theme: 'light', language: 'en', rules: WCAG },
  warm: { theme: 'warm', language: 'en', rules: ['color-contrast'] },
  dark: { theme: 'dark', language: 'en', rules: ['color-contrast'] },
  german: { theme: 'light', language: 'de' },
  'phone-german': { theme: 'dark', language: 'de', isPhone: true },
  phone: { theme: 'light', language: 'en', isPhone: true, rules: WCAG },
};

async function dress({ api, page }: Stage, { theme, language }): Promise<void> {
  await api.settings.update({ theme, language });
  // A page that is not signed in hears of no settings.
  if (await page.locator('main.dock').count()) {
    await page.locator(`html[data-theme=${theme}]:lang(${language})`).waitFor();
  } else await page.evaluate((name) => (document.documentElement.dataset.theme = name), theme);
}

async function examine(stage: Stage, scene: string): Promise<void> {
  const { page } = stage;
  const device = await page.context().newCDPSession(page);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  try {
    for (const [name, look] of Object.entries(LOOKS)) {
      if (look.isPhone) {
        await device.send('Emulation.setTouchEmulationEnabled', { enabled: true });
        await page.setViewportSize(PHONE);
      }
      await dress(stage, look);
      await settle(stage);
      const faults = await page.evaluate(overflows);
      if (look.rules) faults.push(...(await page.evaluate(violations, look.rules)));
      await screenshot(page, `${scene}.${name}`);
      expect.soft(faults, `${scene}, ${name}`).toEqual([]);
    }
  } finally {
    await device.send('Emulation.setTouchEmulationEnabled', { enabled: false });
    await dress(stage, LOOKS.light);
  }
}

describe('no screen breaks WCAG A or AA, or sticks out at the side', () => {
  for (const chapter of TOUR) walk(chapter, { setting: SETTING, visit: examine });
});
