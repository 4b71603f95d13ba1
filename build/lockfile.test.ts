import { expect, test } from 'vitest';
import { packages } from '../package-lock.json' with { type: 'json' };

test('the lockfile names no registry', () => {
  expect(Object.values(packages).filter((entry) => 'resolved' in entry)).toEqual([]);
});

// npm silently leaves out an optional package that its registry lacks, and then no other machine gets it.
test("the lockfile holds every platform's optional packages", () => {
  const locked = new Set(Object.keys(packages).map((key) => key.split('node_modules/').at(-1)));
  const wanted = Object.values(packages).flatMap((entry) => Object.keys(entry.optionalDependencies ?? {}));
  expect(wanted.filter((name) => !locked.has(name))).toEqual([]);
});

// npm 10 would otherwise run node-gyp, which needs Python and make. npm drops the field when it rewrites the file.
test('the lockfile tells npm not to compile SQLite', () => {
  const { gypfile } = packages['node_modules/better-sqlite3'];
  expect(gypfile, 'Add "gypfile": false to node_modules/better-sqlite3 in package-lock.json').toBe(false);
});
