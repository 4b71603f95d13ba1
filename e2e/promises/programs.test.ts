import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { asText, publicSurface, REQUIRED } from './surface.ts';

const RELEASED = path.join(import.meta.dirname, 'surface.txt');

function bare(part: string): string {
  return part.replace(REQUIRED, '');
}

function breaksOf(line: string, surface: Map<string, string[]>): string[] {
  const [name, listed] = line.split(' =');
  const [before, now] = [listed.split(' ').filter(Boolean), surface.get(name)];
  if (!now) return [`${name} is gone`];
  return [
    ...before.filter((part) => !now.map(bare).includes(bare(part))).map((part) => `${name} has lost ${part}`),
    ...now
      .filter((part) => part.endsWith(REQUIRED) && !before.includes(part))
      .map((part) => `${name} now needs ${bare(part)}`),
  ];
}

test('no command, flag, route, field or tool is taken away, or newly required', async () => {
  const surface = await publicSurface();
  const lines = readFileSync(RELEASED, 'utf8').trimEnd().split('\n');
  expect(lines.flatMap((line) => breaksOf(line, surface))).toEqual([]);
  await expect(
    asText(surface),
    'Enter additions with `npm test -- promises/programs --update`',
  ).toMatchFileSnapshot(RELEASED);
});
