import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { pageProblems } from '../build/page-problems.ts';
import { pdfAssets } from '../build/pdf-assets.ts';
import { precompress } from '../build/precompress.ts';

// Of parts that are never called: 3Dmol's callbacks as strings, and OpenChemLib's loading of its resources.
const rolldownOptions = { checks: { eval: false, emptyImportMeta: false, bundlerTimings: false } };

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  plugins: [react(), pageProblems(), pdfAssets(), precompress()],
  worker: { rolldownOptions, plugins: () => [pageProblems()] },
  build: {
    rolldownOptions,
    outDir: '../out/renderer',
    emptyOutDir: true,
    target: 'es2023',
    // Older targets would rewrite light-dark(), on which the design tokens rest.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    reportCompressedSize: false,
    // Monaco is one large chunk, loaded only when a text file opens.
    chunkSizeWarningLimit: 4000,
  },
});
