import { expect, test } from 'vitest';
import { lacks } from '../support/requirements.ts';
import { type Setting, Stage } from './stage.ts';

export interface Chapter<Props = unknown> {
  name: string;
  needs?: Parameters<typeof lacks>;
  /** Makes what several scenes use. */
  prepare: (stage: Stage) => Promise<Props>;
  /** Each brings one screen into view, and depends on no other scene. */
  scenes: Record<string, (stage: Stage, props: Props) => Promise<unknown>>;
}

const CHAPTER_MS = 900_000;
const WANTED = new RegExp(process.env.BENCHTOP_SCENES ?? '');

export function chapter<Props>(content: Chapter<Props>): Chapter {
  return content as Chapter;
}

interface Visitor {
  setting: Setting;
  wants?: (scene: string) => boolean;
  visit: (stage: Stage, scene: string) => Promise<void>;
}

/** A test that plays a chapter. A scene that fails does not keep the others from being seen. */
export function walk({ name, needs = [], prepare, scenes }: Chapter, visitor: Visitor): void {
  const { setting, wants = () => true, visit } = visitor;
  const chosen = Object.entries(scenes).filter(([scene]) => WANTED.test(scene) && wants(scene));
  test.skipIf(chosen.length === 0 || lacks('chromium', ...needs))(name, { timeout: CHAPTER_MS }, async () => {
    const stage = await Stage.start();
    const props = await prepare(stage);
    for (const [scene, play] of chosen) {
      try {
        await stage.clear(setting);
        await play(stage, props);
        await settle(stage);
        await visit(stage, scene);
      } catch (error) {
        expect.soft(String(error), `${scene}, at:\n${await stage.page.innerText('body')}`).toBe('');
      }
    }
  });
}

/** Waits until nothing is being fetched, and the page has been drawn. */
export async function settle({ page }: Stage): Promise<void> {
  await page.waitForFunction(() => !document.querySelector('output[class*=waiting], [aria-busy=true]'));
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
  });
}
