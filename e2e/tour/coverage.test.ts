import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import en from '../../renderer/locales/en.json' with { type: 'json' };
import { REPOSITORY } from '../support/sandbox.ts';
import { TOUR } from './tour.ts';

const SCENES = TOUR.flatMap(({ scenes }) => Object.keys(scenes));

/** The registry loads only in a page, so each kind is read from its `accepts`: its view, or else its kind. */
function paneKinds(): string[] {
  return globSync(path.join(REPOSITORY, 'renderer/**/*-{pane,panes}.ts'))
    .flatMap((file) => readFileSync(file, 'utf8').split('accepts:').slice(1))
    .map((source) => source.split('useTab')[0])
    .map((accepts) => /(?:view === |isView\()'(\w+)'/.exec(accepts)?.[1] ?? /'(\w+)'/.exec(accepts)?.[1]);
}

test('every kind of pane, viewer and editor has a scene of its name', () => {
  // The type checker holds `openWith` to the lists of viewers and editors.
  const wanted = [...paneKinds(), ...Object.keys(en.tree.openWith).map((id) => `file-${id}`)];
  expect(wanted).toEqual(expect.arrayContaining(['chat', 'lineage', 'file-image']));
  expect(wanted.filter((name) => !SCENES.some((scene) => `${scene}-`.startsWith(`${name}-`)))).toEqual([]);
  expect(new Set(SCENES).size).toBe(SCENES.length);
});
