import path from 'node:path';

// This file and the bundles in out/main both lie two folders below the package's root.
const packageRoot = path.resolve(import.meta.dirname, '../..');

/** A file that only this process reads. */
export function packagePath(relative: string): string {
  return path.resolve(packageRoot, relative);
}

/** A file that other programs run or read. They cannot look inside Electron's archive. */
export function resourcePath(relative: string): string {
  return outsideArchive(packagePath(relative));
}

export function outsideArchive(file: string): string {
  return file.replace(/\bapp\.asar(?=[/\\]|$)/, 'app.asar.unpacked');
}
