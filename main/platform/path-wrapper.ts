import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { searchPathName } from './environment.ts';
import { explainWriteError } from './file-errors.ts';
import { pathsOf, type System } from './paths.ts';
import { findProgram } from './processes.ts';
import { replaceFileSync } from './replace-file.ts';
import { commandScript } from './user-shell.ts';

/** How a wrapper of any version is recognised, so it must never change. */
const MARK = 'Written by the Benchtop app, whose File menu removes it.';
const MAX_WRAPPER_BYTES = 8192;

/** The file that makes `benchtop` a command in the user's own terminals. */
export interface Wrapper {
  file: string;
  text: string;
}

export function wrapperFor({ platform, home, environment }: System, argv: string[]): Wrapper {
  const paths = pathsOf(platform);
  const { fileName, text } = commandScript('benchtop', argv, { platform, comment: MARK });
  if (platform !== 'win32') return { file: paths.join(home, '.local/bin', fileName), text };

  const local = environment.LOCALAPPDATA || paths.join(home, 'AppData/Local');
  return {
    // Windows puts this folder on every user's PATH.
    file: paths.join(local, 'Microsoft/WindowsApps', fileName),
    // cmd reads the file in a legacy code page, which would garble a user's name that is not ASCII.
    text: text.replaceAll(`"${local}\\`, '"%LOCALAPPDATA%\\'),
  };
}

export function installWrapper({ file, text }: Wrapper): void {
  // A downloaded app that was never moved gets a new, random path at each launch.
  if (text.includes('/AppTranslocation/')) throw new Problem('appNotInstalled');
  const folder = path.dirname(file);
  try {
    mkdirSync(folder, { recursive: true });
    if (isPresent(file)) assertOurs(file);
    replaceFileSync(file, text, { mode: 0o755 });
  } catch (error) {
    throw explainWriteError(error, folder);
  }
}

/** False if there was none. */
export function removeWrapper({ file }: Wrapper): boolean {
  try {
    if (!isPresent(file)) return false;
    assertOurs(file);
    rmSync(file);
    return true;
  } catch (error) {
    throw explainWriteError(error, path.dirname(file));
  }
}

/** What keeps a terminal from finding an installed wrapper, and the remedy. */
export function obstacleTo({ file }: Wrapper, { platform, environment }: System): string | undefined {
  const folder = path.dirname(file);
  const searched = environment[searchPathName(environment)]?.split(path.delimiter) ?? [];
  if (!searched.some((entry) => path.isAbsolute(entry) && path.relative(entry, folder) === '')) {
    const remedy =
      platform === 'win32'
        ? 'Add it to Path under "Edit environment variables for your account".'
        : `Add this line to your shell's start-up file:\nexport PATH="$HOME/.local/bin:$PATH"`;
    return `${folder} is not on your PATH. ${remedy}`;
  }
  const found = findProgram('benchtop', environment);
  if (!found || realpathSync.native(found) === realpathSync.native(file)) return undefined;
  return `${found} comes first on your PATH, so a terminal runs that one.`;
}

/** True also of a link that leads nowhere. */
function isPresent(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function assertOurs(file: string): void {
  const stats = lstatSync(file);
  const isOurs =
    stats.isFile() && stats.size <= MAX_WRAPPER_BYTES && readFileSync(file, 'utf8').includes(MARK);
  if (!isOurs) throw new Problem('commandNotOurs', { path: file });
}
