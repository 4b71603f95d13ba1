import { defineConfig } from 'vitest/config';

const common = {
  // Real agents and browsers take seconds to start on two busy cores.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000 } },
  // No test mocks a module, and loading them all again for each file would take minutes.
  isolate: false,
};

/** Left out of a plain `npm test`, which must end within 20 minutes on two cores. */
const SLOW = [
  'e2e/install/install.test.ts',
  'e2e/limits/heavy.test.ts',
  'e2e/agent/{lifecycle,setting-up}.test.ts',
  'e2e/tour/accessibility.test.ts',
  'e2e/ui/{chat-turns,comparisons,compute,guidance}.test.ts',
  'e2e/ui/{editor-buffers,files-tree,keyboard-commands,layout-tiling}.test.ts',
  'e2e/ui/provenance-{lineage,records,replay}.test.ts',
  'e2e/ui/{documents,notebook-trouble,phone,pictures,structures,structures-samples,studies,table}.test.ts',
];

const FAULTS = 'e2e/faults/long.test.ts';

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{agents,build,main,preload,renderer,shared}/**/*.test.ts'],
          ...common,
        },
      },
      { test: { name: 'e2e', include: ['e2e/**/*.test.ts'], exclude: [...SLOW, FAULTS], ...common } },
      { test: { name: 'slow', include: SLOW, ...common } },
      { test: { name: 'faults', include: [FAULTS], ...common } },
    ],
  },
});
