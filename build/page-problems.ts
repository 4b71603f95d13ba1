import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';
import { problemCatalogue } from '../shared/problems/catalogue.ts';

const ROOT = path.resolve(import.meta.dirname, '..');
const CATALOGUE = /shared\/problems\/catalogue\.ts$/;

/** The problems whose code is spelt out anywhere in what the page is made from. */
function problemsOfPage(): Partial<typeof problemCatalogue> {
  const sources = globSync('{renderer,shared}/**/*.{ts,tsx}', { cwd: ROOT, exclude: ['**/*.test.ts'] });
  const quoted = new Set(
    sources.flatMap(
      (file) => readFileSync(path.join(ROOT, file), 'utf8').match(/(?<=['"])\w+(?=['"])/g) ?? [],
    ),
  );
  return Object.fromEntries(Object.entries(problemCatalogue).filter(([code]) => quoted.has(code)));
}

/** Leaves the host's problems out of the page, to which they come with their sentence. They are 25 kB, compressed. */
export function pageProblems(): Plugin {
  return {
    name: 'page-problems',
    apply: 'build',
    load: {
      filter: { id: CATALOGUE },
      handler: () => `export const problemCatalogue = ${JSON.stringify(problemsOfPage())};`,
    },
  };
}
