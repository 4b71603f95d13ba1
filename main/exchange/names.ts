import path from 'node:path';
import { isWindows } from '../platform/paths.ts';

/** Matched against a name as the most lenient file system reads it. Hooks and settings in these run commands. */
const TOOL_FOLDER = /^(\.git|\.hg|\.svn|\.benchtop|(git|hg|svn|bencht)~\d+)[. ]*(:.*)?$/s;
const IGNORED_BY_MACOS = /\p{Default_Ignorable_Code_Point}/gu;
const ILLEGAL_ON_WINDOWS = /[<>:"|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;
const MAX_NAME_BYTES = 255;

export type NameFault = `archiveName${'Unsafe' | 'Backslash' | 'Reserved' | 'Illegal'}`;

/** Names with the same key are one file on a disk that ignores letter case and Unicode's spellings. */
export function foldName(name: string): string {
  return name.normalize('NFC').toUpperCase().toLowerCase();
}

/** Whether a path, joined to a folder, could name something outside it on any system. */
export function escapeFault(name: string): NameFault | undefined {
  if (name.includes('\\')) return 'archiveNameBackslash';
  const escapes = /^[a-z]:|\0/i.test(name) || name.split('/').some((segment) => /^\.{0,2}$/.test(segment));
  return escapes ? 'archiveNameUnsafe' : undefined;
}

/** Why one of a project's own files cannot travel under this path. Export and import share the rule. */
export function nameFault(name: string, onWindows = isWindows): NameFault | undefined {
  const segments = name.split('/');
  const isIllegal = (segment: string): boolean =>
    Buffer.byteLength(segment) > MAX_NAME_BYTES || (onWindows && ILLEGAL_ON_WINDOWS.test(segment));
  const isReserved = (segment: string): boolean =>
    TOOL_FOLDER.test(foldName(segment).replaceAll(IGNORED_BY_MACOS, ''));
  if (segments.some(isReserved)) return escapeFault(name) ?? 'archiveNameReserved';
  return escapeFault(name) ?? (segments.some(isIllegal) ? 'archiveNameIllegal' : undefined);
}

/** Git takes any folder with these names in it for a repository, and obeys its configuration. */
export function looksLikeRepository(has: (name: string) => boolean): boolean {
  return has('head') && (has('commondir') || (has('objects') && has('refs')));
}

/** The paths of one export, none of which may replace another on any disk. */
export class NameClaims {
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();

  /** False if it collides with an earlier claim. */
  claim(name: string, kind: 'file' | 'folder' = 'file'): boolean {
    const key = foldName(name);
    const above: string[] = [];
    for (let end = key.indexOf('/'); end !== -1; end = key.indexOf('/', end + 1)) {
      above.push(key.slice(0, end));
    }
    if ([key, ...above].some((taken) => this.#files.has(taken))) return false;
    if (kind === 'file' && this.#folders.has(key)) return false;
    (kind === 'file' ? this.#files : this.#folders).add(key);
    for (const folder of above) this.#folders.add(folder);
    return true;
  }

  /** The `HEAD` of a git repository that the paths would make under another name than `.git`. */
  findRepository(): string | undefined {
    return this.#files.values().find((file) => {
      if (path.posix.basename(file) !== 'head') return false;
      const folder = file.slice(0, -'head'.length);
      return looksLikeRepository(
        (name) => this.#files.has(folder + name) || this.#folders.has(folder + name),
      );
    });
  }
}

/** A stranger's words as the name of one visible file or folder, on every system. */
export function plainName(words: string): string {
  const name = Array.from(words.replaceAll(/[\\/<>:"|?*~\p{C}]+/gu, ' '))
    .slice(0, 50)
    .join('')
    .replaceAll(/^[-.\s]+|[.\s]+$/g, '');
  return nameFault(name, true) ? 'project' : name;
}
