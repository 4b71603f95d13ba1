import { build } from 'vite';
import react from '@vitejs/plugin-react';
await build({
  configFile: false,
  root: 'renderer',
  base: './',
  logLevel: 'error',
  plugins: [react()],
  build: {
    outDir: '../out/renderer',
    emptyOutDir: true,
    minify: false,
    target: 'es2023',
    cssTarget: ['chrome123'],
    reportCompressedSize: false,
    rolldownOptions: { checks: { eval: false, emptyImportMeta: false } },
  },
});
