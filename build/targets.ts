import { chmodSync } from 'node:fs';
import path from 'node:path';
import type { InlineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { grammars } from './grammars.ts';

export const ROOT = path.resolve(import.meta.dirname, '..');
export const LAUNCHER = path.join(ROOT, manifest.bin.benchtop);

interface Product {
  name: string;
  /** The top-level folders that it is made from. */
  sources: string[];
  /** A file that it writes. */
  product: string;
}

interface Bundle extends Product {
  config: InlineConfig;
}

export type Target = Bundle | (Product & { write: () => Promise<void> });

const license = { fileName: 'THIRD-PARTY-LICENSES.md' };

const forNode: InlineConfig = {
  root: ROOT,
  configFile: false,
  publicDir: false,
  ssr: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
};

export const HOST: Bundle = {
  name: 'host',
  sources: ['agents', 'main', 'shared'],
  product: 'out/main/cli.js',
  config: {
    ...forNode,
    plugins: [grammars()],
    build: {
      ssr: true,
      ssrEmitAssets: true,
      target: 'node24',
      outDir: 'out/main',
      license,
      rolldownOptions: {
        input: {
          cells: 'main/notebooks/batch-main.ts',
          cli: 'main/cli/main.ts',
          compile: 'main/manuscripts/compile-main.ts',
          computer: 'main/computer/driver/main.ts',
          desktop: 'main/desktop/main.ts',
          'q-values': 'main/research/investigations/q-values-main.ts',
          reader: 'main/inspect/reader-main.ts',
          structure: 'main/structures/structure-main.ts',
        },
        // web-tree-sitter's loader has an `eval` for a feature that no grammar uses.
        checks: { eval: false },
        // Flat, because `packagePath` counts folders up from a bundle.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
};

const LAUNCHER_TARGET: Bundle = {
  name: 'launcher',
  sources: ['main', 'shared'],
  product: manifest.bin.benchtop,
  config: {
    ...forNode,
    plugins: [{ name: 'executable', writeBundle: () => chmodSync(LAUNCHER, 0o755) }],
    build: {
      ssr: 'main/cli/launcher.ts',
      // Old enough that any Node still in use gets as far as an explanation.
      target: 'node16',
      outDir: 'out',
      emptyOutDir: false,
      rolldownOptions: {
        output: { format: 'cjs', entryFileNames: 'benchtop.cjs', postBanner: '#!/usr/bin/env node' },
      },
    },
  },
};

const KEEPER: Bundle = {
  name: 'keeper',
  sources: ['main', 'shared'],
  product: 'out/keeper/keeper.mjs',
  config: {
    ...forNode,
    build: {
      ssr: 'main/keeper/main.ts',
      target: 'node24',
      outDir: 'out/keeper',
      license,
      rolldownOptions: { output: { entryFileNames: 'keeper.mjs' } },
    },
  },
};

const RELAY: Bundle = {
  name: 'relay',
  sources: ['main', 'shared'],
  product: 'out/relay/relay.mjs',
  config: {
    ...forNode,
    build: {
      ssr: 'main/relay/main.ts',
      target: 'node24',
      outDir: 'out/relay',
      license,
      rolldownOptions: { output: { entryFileNames: 'relay.mjs' } },
    },
  },
};

const PRELOAD: Bundle = {
  name: 'preload',
  sources: ['preload', 'shared'],
  product: 'out/preload/index.cjs',
  config: {
    ...forNode,
    build: {
      ssr: 'preload/index.ts',
      outDir: 'out/preload',
      // A sandboxed preload must be one CommonJS file.
      rolldownOptions: { output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
};

export const RENDERER: Bundle = {
  name: 'page',
  sources: ['renderer', 'shared'],
  product: 'out/renderer/index.html',
  config: { configFile: path.join(ROOT, 'renderer/vite.config.ts'), build: { license } },
};

export const CATALOGUE: Target = {
  name: 'provider catalogue',
  sources: ['agents'],
  product: 'out/providers.json',
  write: async () => (await import('../main/models/catalogue.ts')).writeCatalogue(),
};

export const TARGETS: readonly Target[] = [
  LAUNCHER_TARGET,
  HOST,
  KEEPER,
  RELAY,
  PRELOAD,
  RENDERER,
  CATALOGUE,
];
