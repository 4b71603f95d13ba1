import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { dir: import.meta.dirname, include: ['screenshots.ts'], expect: { poll: { timeout: 60_000 } } },
});
