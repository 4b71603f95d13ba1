import { writeFileSync } from 'node:fs';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };

await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
  build: {
    ssr: true,
    target: 'node24',
    outDir: 'out/main',
    rolldownOptions: { input: { cli: 'main/cli/main.ts' }, output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
writeFileSync('out/benchtop.cjs', "#!/usr/bin/env node\nimport('./main/cli.js');\n", { mode: 0o755 });
await build({ configFile: 'renderer/vite.config.ts', logLevel: 'warn' });
