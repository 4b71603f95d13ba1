import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { childEnvironment } from './environment.ts';

const MOUNT = '/tmp/.mount_bench';
const APPIMAGE = { APPIMAGE: '/opt/b.AppImage', APPDIR: MOUNT, ARGV0: 'b', OWD: '/data' };

test.each([
  [{ PATH: `${MOUNT}:${MOUNT}/usr/sbin:/usr/bin` }, { PATH: '/usr/bin' }],
  [{ PATH: `${MOUNT}2/bin:/usr/bin` }, { PATH: `${MOUNT}2/bin:/usr/bin` }],
  [{ LD_LIBRARY_PATH: `${MOUNT}/usr/lib` }, {}],
  [{ LD_LIBRARY_PATH: `${MOUNT}/usr/lib:/opt/cuda` }, { LD_LIBRARY_PATH: '/opt/cuda' }],
  [{ XDG_DATA_DIRS: `${MOUNT}/usr/share/:/usr/share` }, { XDG_DATA_DIRS: '/usr/share' }],
  [{ GSETTINGS_SCHEMA_DIR: `${MOUNT}/usr/share/glib-2.0/schemas`, LANG: 'C' }, { LANG: 'C' }],
])('in an AppImage, %o becomes %o', (parent, child) => {
  expect(childEnvironment({ ...APPIMAGE, ...parent })).toStrictEqual(child);
});

test("a grandchild gets the user's variables and none of our launch's", () => {
  const env = childEnvironment({ ...APPIMAGE, ELECTRON_RUN_AS_NODE: '1', BENCHTOP_TOKEN: 't', LAB: 'kept' });
  const script = `child_process.execFileSync(process.execPath, ['-p', 'JSON.stringify(process.env)'], { stdio: 'inherit' })`;
  const seen = JSON.parse(execFileSync(process.execPath, ['-e', script], { env, encoding: 'utf8' }));
  expect(seen.LAB).toBe('kept');
  expect(Object.keys(seen).filter((name) => /^(ELECTRON|BENCHTOP|APP|ARGV0|OWD)/.test(name))).toEqual([]);
});
