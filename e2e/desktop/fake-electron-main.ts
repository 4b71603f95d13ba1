// Stands in for Electron's binary: `node fake-electron-main.ts APP_FOLDER [FLAG…]`.
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { outside } from './fake-electron.ts';

const fake = import.meta.resolve('./fake-electron.ts');
registerHooks({ resolve: (name, context, next) => next(name === 'electron' ? fake : name, context) });

process.on('SIGTERM', outside.quit);
process.on('message', ({ id, action, args }) => {
  void Promise.resolve(outside[action](...args)).then((result) => process.send({ id, result }));
});

const folder = process.argv[2];
const { main } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
// As in Electron, an entry that awaits readiness at its top level never gets it.
await import(pathToFileURL(path.join(folder, main)).href);
outside.becomeReady();
