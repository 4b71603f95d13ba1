import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { warn } from '../main/cli/output.ts';
import { hasDisplay } from '../main/platform/display.ts';
import { findElectron } from '../main/platform/electron-binary.ts';
import { thisSystem } from '../main/platform/paths.ts';
import { buildOutdated } from './builder.ts';
import { stopWithNpm } from './npm-parent.ts';
import { LAUNCHER, ROOT } from './targets.ts';

const DOWNLOAD_PATIENCE_MS = 10 * 60 * 1000;

/** Electron's package fetches its binary on first use, from outside the registry. */
function downloadElectron(): void {
  warn("downloading Electron's binary, which is needed once");
  const { status } = spawnSync(process.execPath, [path.join(ROOT, 'node_modules/electron/install.js')], {
    stdio: ['ignore', 'inherit', 'ignore'],
    timeout: DOWNLOAD_PATIENCE_MS,
  });
  if (status !== 0) warn('the download failed. Run `npx install-electron` to see why.');
}

stopWithNpm();
await buildOutdated();
if (hasDisplay(thisSystem()) && !process.env.BENCHTOP_ELECTRON && !findElectron(process.env)) {
  downloadElectron();
}
createRequire(import.meta.url)(LAUNCHER);
