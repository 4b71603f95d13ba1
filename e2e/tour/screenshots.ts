import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect } from 'vitest';
import { REPOSITORY } from '../support/sandbox.ts';
import { walk } from './chapter.ts';
import type { Stage } from './stage.ts';
import { TOUR } from './tour.ts';

const SETTING = { viewport: { width: 1440, height: 960 }, withSidebar: true };

/** The manual's pictures, by the scene that each shows. */
const PICTURES = {
  'chat-and-figure': 'workbench',
  'chat-approval': 'approval',
  lineage: 'lineage',
  'reproduce-plan': 'reproduction',
  review: 'review',
  'table-chart': 'table-chart',
  'file-notebookEditor': 'notebook',
  'file-manuscript': 'manuscript',
  study: 'study',
  'compute-sweep': 'compute-sweep',
};

/** A palette makes a picture a third of the size. The system's Pillow comes with matplotlib. */
const SHRINK = `import sys
from PIL import Image
Image.open(sys.stdin.buffer).convert('RGB').quantize(256, Image.LIBIMAGEQUANT, dither=Image.NONE).save(sys.argv[1], optimize=True)`;

async function photograph({ page, sandbox }: Stage, scene: string): Promise<void> {
  const shown = await page.innerText('body');
  for (const own of [sandbox.root, REPOSITORY]) expect(shown).not.toContain(own);
  await page.mouse.move(0, 0);
  const file = path.join(REPOSITORY, 'docs/images', `${PICTURES[scene]}.png`);
  execFileSync('python3', ['-c', SHRINK, file], { input: await page.screenshot(), env: sandbox.env });
}

for (const chapter of TOUR) {
  walk(chapter, { setting: SETTING, wants: (scene) => scene in PICTURES, visit: photograph });
}
