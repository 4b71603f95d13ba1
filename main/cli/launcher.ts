// Bundled as CommonJS for old Nodes, so it imports nothing of the host.
import module from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { VERSION } from '../../shared/version.ts';
import { findPackagedNode, isFitNode, MINIMUM_NODE } from '../platform/node-runtime.ts';
import { followLauncher, relaunch } from './launcher-relay.ts';

const args = process.argv.slice(2);

function explainUnfitNode(cause: string): void {
  process.stderr.write(
    `benchtop: this is Node ${process.versions.node}, and ${cause}. ` +
      `Install Node ${MINIMUM_NODE} or newer from https://nodejs.org, and run the command again.\n`,
  );
  process.exitCode = 1;
}

if (args.length === 1 && (args[0] === 'version' || args[0] === '--version')) {
  process.stdout.write(`${VERSION}\n`);
} else if (isFitNode(process.versions.node)) {
  followLauncher();
  module.enableCompileCache();
  void import(/* @vite-ignore */ pathToFileURL(path.join(import.meta.dirname, 'main/cli.js')).href);
} else {
  const node = findPackagedNode(import.meta.filename);
  if (node) {
    relaunch(node, [import.meta.filename, ...args]).once('error', (error) =>
      explainUnfitNode(`the newer one that came with Benchtop does not start (${error.message})`),
    );
  } else {
    explainUnfitNode(`no newer one was installed with Benchtop for ${process.platform} on ${process.arch}`);
  }
}
