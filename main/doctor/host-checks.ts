import { existsSync, mkdtempDisposableSync, statSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { VERSION } from '../../shared/version.ts';
import { connect } from '../gateway/client.ts';
import { findRunningHost } from '../host/presence.ts';
import { hasDisplay } from '../platform/display.ts';
import { findElectron } from '../platform/electron-binary.ts';
import { MINIMUM_NODE } from '../platform/node-runtime.ts';
import { thisSystem } from '../platform/paths.ts';
import { type Check, REINSTALL } from './check.ts';

/** Tries a write in the folder, or where it would be made. Nothing is left behind. */
function examineFolder(folder: string): string {
  let nearest = folder;
  while (!existsSync(nearest) && nearest !== path.dirname(nearest)) nearest = path.dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is a file, not a folder`);
  mkdtempDisposableSync(path.join(nearest, '.benchtop-doctor-')).remove();
  return nearest === folder ? folder : `${folder} (made on first use)`;
}

export const node: Check = {
  id: 'node',
  title: 'Node',
  essential: true,
  fix: `Install Node ${MINIMUM_NODE} or newer.`,
  examine: () => `${process.versions.node} at ${process.execPath}`,
};

export const stateFolder: Check = {
  id: 'state-folder',
  title: 'State folder',
  essential: true,
  fix: 'Choose a folder that you can write to, with --state-dir or BENCHTOP_STATE_DIR.',
  examine: ({ stateDir }) => examineFolder(stateDir),
};

export const workspaceFolder: Check = {
  id: 'workspace',
  title: 'Workspace',
  essential: false,
  fix: 'Choose a folder that you can write to, with --workspace or BENCHTOP_WORKSPACE.',
  examine: ({ workspace }) => examineFolder(workspace),
};

export const sqlite: Check = {
  id: 'sqlite',
  title: 'SQLite',
  essential: true,
  fix: REINSTALL,
  examine() {
    const database = new Sqlite(':memory:');
    try {
      database.exec('CREATE VIRTUAL TABLE words USING fts5(text)');
      return `${String(database.prepare('SELECT sqlite_version()').pluck().get())}, with full-text search`;
    } finally {
      database.close();
    }
  },
};

export const runningHost: Check = {
  id: 'host',
  title: 'Host',
  essential: false,
  fix: 'Stop Benchtop and start it again.',
  async examine({ stateDir }) {
    const address = findRunningHost(stateDir);
    if (!address) return 'not running; commands start one when they need it';
    using connection = await connect(address);
    const { version, pid } = await connection.api.system.about();
    if (version !== VERSION) throw new Error(`process ${pid} runs version ${version}, not ${VERSION}`);
    return `running at ${address.url}, as process ${pid}`;
  },
};

export const display: Check = {
  id: 'display',
  title: 'Display',
  essential: false,
  fix: 'Run `benchtop server`, forward its port with `ssh -L`, and open its link in your own browser.',
  examine({ environment }) {
    if (!hasDisplay({ ...thisSystem(), environment })) throw new Error('none, so no window can open here');
    return 'present';
  },
};

export const electron: Check = {
  id: 'electron',
  title: 'Electron',
  essential: false,
  fix: "For a window, run `npm start` in Benchtop's source folder, or set BENCHTOP_ELECTRON to an Electron binary.",
  examine({ environment }) {
    const binary = findElectron(environment);
    if (!binary) throw new Error('not installed, so the workbench opens in a browser');
    return binary;
  },
};
